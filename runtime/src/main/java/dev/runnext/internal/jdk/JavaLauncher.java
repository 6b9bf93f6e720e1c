package dev.runnext.internal.jdk;

import static dev.runnext.internal.jdk.Fields.UNSAFE;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import jdk.internal.misc.MethodFinder;

/** What the {@code java} command knows about the main class, and how it calls it. */
public final class JavaLauncher {
  /** The flag for a hidden class, whose frames stay out of stack traces. */
  private static final int HIDDEN_CLASS = 0x2;

  private JavaLauncher() {}

  public static Method mainMethod(Class<?> mainClass) {
    return MethodFinder.findMainMethod(mainClass);
  }

  /** Makes the launcher call {@code static void main(String[])}, whatever it found earlier. */
  public static void expectClassicMain() {
    setFlag("isStaticMain", true);
    setFlag("noArgMain", false);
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

  private static void setFlag(String name, boolean value) {
    Field flag = Fields.field(Classes.load("sun.launcher.LauncherHelper"), name);
    UNSAFE.putBoolean(UNSAFE.staticFieldBase(flag), UNSAFE.staticFieldOffset(flag), value);
  }
}
