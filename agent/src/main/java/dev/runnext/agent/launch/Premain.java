package dev.runnext.agent.launch;

import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The agent's entry point. It is compiled for Java 8, so that any JDK gets a readable refusal. */
public final class Premain {
  static final String SUPPORTED_JDKS = "JDK 21 or JDK 25";

  /** The oldest JDK that can load the option parser. */
  private static final int PARSER_JDK = 17;

  private Premain() {}

  public static void premain(@Nullable String arguments, Instrumentation instrumentation) {
    String jdk = System.getProperty("java.specification.version");
    int release = Integer.parseInt(jdk.substring(jdk.indexOf('.') + 1)); // 1.8 is 8
    if (hasSecurityManager()) {
      refuse("the agent cannot run under a security manager. Remove one of the two.");
    }
    if (release >= PARSER_JDK && !Launcher.isWanted(arguments)) {
      return;
    }
    if (release != 21 && release != 25) {
      refuse(
          "this is JDK "
              + jdk
              + ", and the agent needs "
              + SUPPORTED_JDKS
              + ". Start the application with the java of one of those, or remove -javaagent.");
    }
    Launcher.launch(arguments, instrumentation);
  }

  @SuppressWarnings("removal")
  private static boolean hasSecurityManager() {
    return System.getSecurityManager() != null;
  }

  /** An exception from premain would end in a crash report instead. */
  static void refuse(String message) {
    System.err.println("runnext: " + message);
    System.exit(1);
  }
}
