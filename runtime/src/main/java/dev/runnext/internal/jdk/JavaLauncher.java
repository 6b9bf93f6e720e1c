package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import jdk.internal.misc.VM;

/** The {@code java} command's helper class, and a way to call the main class as it does. */
public final class JavaLauncher {
  /** The flag for a hidden class, whose frames stay out of stack traces. */
  private static final int HIDDEN_CLASS = 0x2;

  private JavaLauncher() {}

  static Class<?> helper() {
    return Classes.load("sun.launcher.LauncherHelper");
  }

  /** Defines a hidden class in the package of another, and makes one without a constructor. */
  public static Object instantiateBeside(Class<?> neighbour, String name, byte[] classFile)
      throws InstantiationException {
    return UNSAFE.allocateInstance(
        Carriers.LANG.defineClass(
            neighbour.getClassLoader(),
            neighbour,
            name,
            classFile,
            neighbour.getProtectionDomain(),
            /* initialize= */ true,
            HIDDEN_CLASS,
            null));
  }

  public static String[] jvmArguments() {
    return VM.getRuntimeArguments();
  }
}
