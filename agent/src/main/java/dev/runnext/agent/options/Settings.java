package dev.runnext.agent.options;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies precedence. An option is read from the highest source that has it, and only there. */
final class Settings {
  private final List<List<Setting>> sources;

  /** Takes the sources highest first. */
  Settings(List<List<Setting>> sources) {
    this.sources = sources;
  }

  void refuseUnknownKeys() {
    for (List<Setting> source : sources) {
      Option previous = null;
      for (Setting setting : source) {
        if (setting.option == null) {
          throw UnknownKey.refuse(setting, previous);
        }
        previous = setting.option;
      }
    }
  }

  List<Setting> given(Option option) {
    List<Setting> given = new ArrayList<>();
    for (int i = 0; i < sources.size() && given.isEmpty(); i++) {
      for (Setting setting : sources.get(i)) {
        if (setting.option == option) {
          given.add(setting);
        }
      }
    }
    return given;
  }

  /** The value as {@link Values#parse} encodes it, or else the table's default. */
  long scalar(Option option) {
    return scalar(option, option.defaultText());
  }

  long scalar(Option option, String defaultText) {
    List<Setting> given = given(option);
    Setting first =
        given.isEmpty() ? new Setting("default", option.key(), defaultText) : given.get(0);
    long value = Values.parse(option, first);
    for (int i = 1; i < given.size(); i++) {
      if (Values.parse(option, given.get(i)) != value) {
        throw contradiction(given.get(i), first);
      }
    }
    return value;
  }

  /** Null for off. */
  @Nullable String file(Option option) {
    List<Setting> given = given(option);
    for (Setting setting : given) {
      if (setting.text().isEmpty()) {
        throw setting.refuseValue(option, "no value");
      }
      if (!setting.text().equals(given.get(0).text())) {
        throw contradiction(setting, given.get(0));
      }
    }
    String name = given.isEmpty() ? option.defaultText() : given.get(0).text();
    return Values.isOff(Text.lowerCase(name)) ? null : name;
  }

  private static OptionException contradiction(Setting later, Setting first) {
    return later.refuse("contradicts " + first.quoted() + "; keep one of them");
  }

  NamePatterns patterns(Option option) {
    List<String> patterns = new ArrayList<>();
    for (Setting setting : given(option)) {
      if (setting.value == null && !setting.source.equals(Sources.PROPERTY)) {
        throw setting.refuseValue(option, "no value");
      }
      String text = Text.lowerCase(setting.text());
      if (option == Option.NO_ADOPT && (text.equals("true") || text.equals("false"))) {
        throw setting.refuse("it takes names; to leave every thread alone, use adopt=false");
      }
      for (String pattern : NamePatterns.split(setting.text())) {
        if (!NamePatterns.isWellFormed(pattern)) {
          throw setting.refuseValue(
              option, Text.quote(pattern) + " is not a name, and * is the only wildcard");
        }
        patterns.add(pattern);
      }
    }
    return new NamePatterns(patterns);
  }
}
