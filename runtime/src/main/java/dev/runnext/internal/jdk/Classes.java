package dev.runnext.internal.jdk;

/** The state of the JDK's own classes. */
public final class Classes {
  private Classes() {}

  /** Loads a class of the boot loader without initialising it. */
  public static Class<?> load(String binaryName) {
    try {
      return Class.forName(binaryName, false, null);
    } catch (ClassNotFoundException e) {
      throw new MissingHookException(binaryName, e);
    }
  }

  public static boolean isInitialised(Class<?> type) {
    return !Fields.UNSAFE.shouldBeInitialized(type);
  }
}
