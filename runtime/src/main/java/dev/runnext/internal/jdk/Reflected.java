package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Edits the JDK's reflection objects before it caches them. */
public final class Reflected {
  /** What a wrapped native method is renamed with. JNA's direct mapping knows this prefix. */
  public static final String NATIVE_PREFIX = "$$YJP$$";

  private static final long MODIFIERS = Fields.offset(Method.class, "modifiers");

  private Reflected() {}

  public static void markNative(Method method) {
    UNSAFE.putInt(method, MODIFIERS, method.getModifiers() | Modifier.NATIVE);
  }
}
