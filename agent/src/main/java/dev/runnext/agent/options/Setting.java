package dev.runnext.agent.options;

import org.jspecify.annotations.Nullable;

/** One key and value as a source gave them, not yet validated. */
final class Setting {
  final String source;
  final String key;

  /** Null for a key typed alone. */
  final @Nullable String value;

  /** Null for an unknown key. */
  final @Nullable Option option;

  Setting(String source, String key, @Nullable String value) {
    this.source = source;
    this.key = Text.clean(key);
    this.value = value == null ? null : Text.clean(value);
    this.option = Option.find(this.key);
  }

  String text() {
    return value == null ? "" : value;
  }

  OptionException refuse(String causeAndFix) {
    return new OptionException(source + " " + quoted() + ": " + causeAndFix);
  }

  OptionException refuseValue(Option option, String cause) {
    String fix = text().contains("=") ? "put a comma between options" : "use " + option.accepts();
    return refuse((text().isEmpty() ? "no value" : cause) + "; " + fix);
  }

  String quoted() {
    String typed = value == null ? key : key + "=" + value;
    return Text.quote(source.equals(Sources.PROPERTY) ? "-D" + typed : typed);
  }
}
