package dev.runnext.internal.jdk;

import java.lang.reflect.Field;
import jdk.internal.misc.Unsafe;

/** Finds the JDK's private fields. A missing one fails the installation. */
final class Fields {
  static final Unsafe UNSAFE = Unsafe.getUnsafe();

  private Fields() {}

  static long offset(Class<?> owner, String name) {
    try {
      return UNSAFE.objectFieldOffset(owner, name);
    } catch (InternalError e) {
      throw new MissingHookException(owner.getName() + "." + name, e);
    }
  }

  static Field field(Class<?> owner, String name) {
    try {
      return owner.getDeclaredField(name);
    } catch (NoSuchFieldException e) {
      throw new MissingHookException(owner.getName() + "." + name, e);
    }
  }
}
