package dev.runnext.agent.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Splits each source into settings. Nothing fails here, since a later enabled=false excuses it. */
final class Sources {
  static final String PROPERTY = "system property";
  private static final String ARGUMENT = "agent argument";

  private Sources() {}

  static List<Setting> arguments(@Nullable String arguments) {
    return arguments == null ? List.of() : split(ARGUMENT, arguments);
  }

  static List<Setting> properties(Properties properties) {
    List<Setting> settings = new ArrayList<>();
    for (String name : properties.stringPropertyNames()) {
      if (name.regionMatches(true, 0, Option.PROPERTY_PREFIX, 0, Option.PROPERTY_PREFIX.length())) {
        // The JVM reports -Dkey as an empty value.
        String value = properties.getProperty(name, "");
        settings.add(new Setting(PROPERTY, name, value.isEmpty() ? null : value));
      }
    }
    return settings;
  }

  /** These variables may be meant for Go programs, so what Go reads as unset is unset. */
  static List<Setting> environment(Map<String, String> environment) {
    List<Setting> settings = new ArrayList<>();
    Setting procs =
        new Setting("environment variable", "GOMAXPROCS", environment.get("GOMAXPROCS"));
    if (!procs.text().isEmpty() && !procs.text().equals("0")) {
      settings.add(procs);
    }
    List<Setting> debug = split("GODEBUG setting", environment.getOrDefault("GODEBUG", ""));
    addLast(Option.SCHEDTRACE, debug, settings);
    addLast(Option.SCHEDDETAIL, debug, settings);
    return settings;
  }

  /** Scripts override a GODEBUG key by appending it, so there the last one wins. */
  private static void addLast(Option option, List<Setting> from, List<Setting> to) {
    for (int i = from.size() - 1; i >= 0; i--) {
      Setting setting = from.get(i);
      if (setting.option == option && !"".equals(setting.value)) {
        to.add(setting);
        return;
      }
    }
  }

  private static List<Setting> split(String source, String typed) {
    String text = Text.clean(typed);
    List<Setting> settings = new ArrayList<>();
    int start = 0;
    while (start < text.length()) {
      int end = start;
      while (end < text.length() && text.charAt(end) != ',') {
        end = Text.endOfQuotation(text, end) + 1;
      }
      add(source, Text.clean(text.substring(start, end)), settings);
      start = end + 1;
    }
    return settings;
  }

  private static void add(String source, String piece, List<Setting> settings) {
    int equals = piece.indexOf('=');
    if (equals >= 0) {
      settings.add(new Setting(source, piece.substring(0, equals), piece.substring(equals + 1)));
    } else if (!piece.isEmpty()) {
      int last = settings.size() - 1;
      if (last >= 0 && continues(settings.get(last), piece)) {
        Setting previous = settings.get(last);
        settings.set(last, new Setting(source, previous.key, previous.text() + "," + piece));
      } else {
        settings.add(new Setting(source, piece, null));
      }
    }
  }

  /** Whether the comma before the piece was inside a value, as in 10,000 or include=a.b,c.d. */
  private static boolean continues(Setting previous, String piece) {
    if (previous.option == null || previous.value == null || Option.find(piece) != null) {
      return false;
    }
    if (previous.option.kind == Option.Kind.PATTERNS) {
      // A single word could as well be a mistyped key.
      return piece.contains(".") || piece.contains("/") || piece.contains("*");
    }
    return Text.isDigit(piece.charAt(0));
  }
}
