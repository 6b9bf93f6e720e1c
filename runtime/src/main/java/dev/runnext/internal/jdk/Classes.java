package dev.runnext.internal.jdk;

/** Loading and initialisation of the boot loader's classes. */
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

  /**
   * Runs static initialisers now. One that first ran on a nearly full stack would fail, and leave
   * its class unusable for good.
   */
  public static void initialise(Class<?>... types) {
    for (Class<?> type : types) {
      Fields.UNSAFE.ensureClassInitialized(type);
    }
  }

  /** Lets a module of the JDK call the classes in this one's package. */
  public static void exportPackageOf(Class<?> type, Module caller) {
    Carriers.LANG.addReads(caller, type.getModule());
    Carriers.LANG.addExports(type.getModule(), type.getPackageName(), caller);
  }
}
