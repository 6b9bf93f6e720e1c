package dev.runnext.agent.options;

/**
 * Reads scalar values. Numbers are summed in doubles, which cannot wrap around and which hold every
 * whole number in the accepted ranges exactly.
 */
final class Values {
  /** Longer than any useful period, and below 2^53 nanoseconds. */
  static final int MAX_PERIOD_HOURS = 1000;

  private static final double MILLISECOND = 1e6;
  private static final double HOUR = 3600e9;

  private Values() {}

  /** A switch as 0 or 1, a count as itself, a period in nanoseconds, a choice as its index. */
  static long parse(Option option, Setting setting) {
    String text = Text.lowerCase(setting.text());
    if (option.kind == Option.Kind.SWITCH) {
      return setting.value == null ? 1 : onOrOff(option, setting, text);
    }
    if (option.kind == Option.Kind.COUNT) {
      return count(option, setting, text);
    }
    if (option.kind == Option.Kind.PERIOD) {
      return isOff(text) ? 0 : period(option, setting, text);
    }
    int choice = option.choices.indexOf(text);
    if (choice < 0) {
      throw setting.refuseValue(option, "unknown value");
    }
    return choice;
  }

  private static long onOrOff(Option option, Setting setting, String text) {
    if (isOff(text)) {
      return 0;
    }
    return switch (text) {
      case "true", "on", "yes", "1" -> 1;
      default -> throw setting.refuseValue(option, "unknown value");
    };
  }

  static boolean isOff(String text) {
    return text.equals("false") || text.equals("off") || text.equals("no") || text.equals("0");
  }

  private static long count(Option option, Setting setting, String text) {
    double count = wholeNumber(unsigned(option, setting, text));
    if (Double.isNaN(count)) {
      throw setting.refuseValue(option, "not a whole number");
    }
    if (count < option.min || count > option.max) {
      throw setting.refuseValue(option, "out of range");
    }
    return (long) count;
  }

  private static long period(Option option, Setting setting, String text) {
    double nanos = nanoseconds(unsigned(option, setting, text));
    if (Double.isNaN(nanos)) {
      throw setting.refuseValue(option, "not a duration");
    }
    long rounded = Math.round(nanos);
    if (nanos != 0 && (rounded < (long) MILLISECOND || nanos > MAX_PERIOD_HOURS * HOUR)) {
      throw setting.refuseValue(option, "out of range");
    }
    return rounded;
  }

  private static String unsigned(Option option, Setting setting, String text) {
    if (text.startsWith("-")) {
      throw setting.refuseValue(option, "negative");
    }
    return text.startsWith("+") ? text.substring(1) : text;
  }

  /** NaN if malformed. A comma counts only between thousands: 1,5 may mean one and a half. */
  private static double wholeNumber(String text) {
    double number = text.isEmpty() ? Double.NaN : 0;
    boolean grouped = false;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean betweenThousands = (text.length() - i) % 4 == 0;
      if (Text.isDigit(c) && !(grouped && betweenThousands)) {
        number = number * 10 + (c - '0');
      } else if (c == ',' && betweenThousands && number > 0) {
        grouped = true;
      } else if (c != '_' || i == 0) {
        return Double.NaN;
      }
    }
    return number;
  }

  /** NaN if malformed. */
  private static double nanoseconds(String text) {
    // Only milliseconds may be grouped or lack a unit: 1,500s and 1m30 have two readings each.
    String millis = text.endsWith("ms") ? text.substring(0, text.length() - 2).strip() : text;
    double total = decimal(millis) * MILLISECOND;
    if (!Double.isNaN(total) || text.isEmpty() || text.contains(",")) {
      return total;
    }
    total = 0;
    int start = 0;
    while (start < text.length()) {
      int unit = skip(text, start, false);
      int end = skip(text, unit, true);
      total += decimal(text.substring(start, unit).strip()) * unit(text.substring(unit, end));
      start = end;
    }
    return total;
  }

  private static int skip(String text, int start, boolean letters) {
    int end = start;
    while (end < text.length() && Character.isLetter(text.charAt(end)) == letters) {
      end++;
    }
    return end;
  }

  private static double decimal(String text) {
    int point = text.indexOf('.');
    if (point < 0) {
      return wholeNumber(text);
    }
    String fraction = text.substring(point + 1).replace("_", "");
    if (fraction.contains(",")) {
      return Double.NaN;
    }
    double whole = point == 0 ? 0 : wholeNumber(text.substring(0, point));
    return whole + wholeNumber(fraction) / Math.pow(10, fraction.length());
  }

  private static double unit(String name) {
    return switch (name) {
      case "ns" -> 1;
      // The micro sign and the Greek letter look alike.
      case "us", "µs", "μs" -> 1e3;
      case "ms", "msec", "millis", "millisecond", "milliseconds" -> MILLISECOND;
      case "s", "sec", "secs", "second", "seconds" -> 1e9;
      case "m", "min", "mins", "minute", "minutes" -> 60e9;
      case "h", "hr", "hour", "hours" -> HOUR;
      default -> Double.NaN;
    };
  }
}
