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
   * Runs static initialisers now. One that first ran on a nearly full stack or in a full heap would
   * fail, and leave its class unusable for good, to the application too.
   */
  public static void initialise(Class<?>... types) {
    for (Class<?> type : types) {
      Fields.UNSAFE.ensureClassInitialized(type);
    }
  }

  /** Lets the agent's classes use a module of the JDK that has been loaded. */
  public static void readModule(String name) {
    Carriers.LANG.addReads(Classes.class.getModule(), jdkModule(name));
  }

  public static void openTo(String ownPackage, String moduleName) {
    Carriers.LANG.addOpens(Classes.class.getModule(), ownPackage, jdkModule(moduleName));
  }

  private static Module jdkModule(String name) {
    return ModuleLayer.boot().findModule(name).orElseThrow();
  }

  public static void exportToAll(String ownPackage) {
    Carriers.LANG.addExports(Classes.class.getModule(), ownPackage);
  }

  /** Lets a module of the JDK call the classes in this one's package. */
  public static void exportPackageOf(Class<?> type, Module caller) {
    Carriers.LANG.addReads(caller, type.getModule());
    Carriers.LANG.addExports(type.getModule(), type.getPackageName(), caller);
  }
}
