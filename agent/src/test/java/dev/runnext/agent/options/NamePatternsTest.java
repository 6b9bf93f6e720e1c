package dev.runnext.agent.options;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamePatternsTest {
  @ParameterizedTest
  @CsvSource({
    "com.acme, com.acme, true",
    "com.acme, com.acme$1, true",
    "com.acme, com/acme/a/B, true",
    "com/acme/, com.acme.B, true",
    "com/acme/B.class, com.acme.B, true",
    "com.acme, com.acmeco.B, false",
    "com.acme, com.Acme.B, false",
    "com.acme.*, com.acme.a.B, true",
    "com.acme.*, com.acme, false",
    "*, A, true",
    "**, A, true",
    "*Test, a.TestsTest$1, true",
    "*Test, a.Tests, false",
    "a*b*c, a.c.b, false",
    "a*b*c, a.b.c, true",
    "ab*b, ab, false",
    "'', A, false",
    "a:b;c|d e, d.X, true"
  })
  void aPatternMatchesWholePartsAndWhatIsNestedInThem(String list, String name, boolean matches) {
    assertThat(parse(list).test(name)).isEqualTo(matches);
  }

  @Test
  void manyStarsDoNotBacktrack() {
    assertThat(parse("*a".repeat(100) + "*b").test("a".repeat(60_000))).isFalse();
  }

  private static NamePatterns parse(String list) {
    return new NamePatterns(NamePatterns.split(list));
  }
}
