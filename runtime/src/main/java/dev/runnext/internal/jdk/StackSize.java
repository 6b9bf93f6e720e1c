package dev.runnext.internal.jdk;

/** The size of a thread's stack where none is asked for. */
public final class StackSize {
  private static final String IN_BYTES = "-Xss";
  private static final String IN_KILOBYTES = "-XX:ThreadStackSize=";
  private static final String SUFFIXES = "kmg";

  private StackSize() {}

  /** The JVM has validated its arguments. Asking its MXBean would load a hundred classes. */
  public static long of(String[] jvmArguments, String architecture) {
    long bytes = 0;
    for (String argument : jvmArguments) {
      if (argument.startsWith(IN_BYTES)) {
        bytes = number(argument.substring(IN_BYTES.length()));
      } else if (argument.startsWith(IN_KILOBYTES)) {
        bytes = number(argument.substring(IN_KILOBYTES.length())) << 10;
      }
    }
    boolean isX64 = architecture.equals("amd64") || architecture.equals("x86_64");
    return bytes > 0 ? bytes : isX64 ? 1 << 20 : 2 << 20;
  }

  private static long number(String text) {
    int power = SUFFIXES.indexOf(Character.toLowerCase(text.charAt(text.length() - 1))) + 1;
    String digits = text.substring(0, text.length() - Math.min(power, 1));
    boolean isHex = digits.regionMatches(/* ignoreCase= */ true, 0, "0x", 0, 2);
    return (isHex ? Long.decode(digits) : Long.parseLong(digits)) << (10 * power);
  }
}
