package dev.runnext.internal.jdk;

import java.io.FileDescriptor;
import jdk.internal.access.SharedSecrets;

/** Reads the number inside a {@link FileDescriptor}. */
public final class FileDescriptors {
  private FileDescriptors() {}

  public static int number(FileDescriptor descriptor) {
    return SharedSecrets.getJavaIOFileDescriptorAccess().get(descriptor);
  }
}
