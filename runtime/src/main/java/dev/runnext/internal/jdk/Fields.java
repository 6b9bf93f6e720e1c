package dev.runnext.internal.jdk;

import jdk.internal.misc.Unsafe;

/** Finds the JDK's private fields. A missing one fails the installation. */
final class Fields {
  static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private Fields() {}

  /** For a static field, the base of the offset is its class. */
  static long offset(Class<?> owner, String name) {
    try {
      return UNSAFE.objectFieldOffset(owner, name);
    } catch (InternalError e) {
      throw new MissingHookException(owner.getName() + "." + name, e);
    }
  }
}
