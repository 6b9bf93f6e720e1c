package dev.runnext.tests.coexistence;

import dev.runnext.tests.harness.ClassFiles;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** Finds other projects' jars, and makes small ones. */
final class Jars {
  private Jars() {}

  /** One that the build has copied, since it must stay off the class path. */
  static Path other(String name) {
    return Path.of(System.getProperty("tests.others"), name + ".jar");
  }

  /** The entry of the class path that has the class. */
  static Path of(Class<?> type) throws URISyntaxException {
    return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
  }

  static Path write(Path file, Map<String, String> headers, Class<?>... classes)
      throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    headers.forEach(manifest.getMainAttributes()::putValue);
    try (JarOutputStream jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
      for (Class<?> type : classes) {
        jar.putNextEntry(new JarEntry(ClassFiles.pathOf(type)));
        jar.write(ClassFiles.of(type));
      }
    }
    return file;
  }
}
