package dev.runnext.agent.options;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  private final Properties properties = new Properties();
  private Map<String, String> environment = Map.of();
  private boolean linux = true;

  private Options parse(String arguments) {
    return Options.parse(arguments, properties, environment, linux, 4);
  }

  private ThrowableAssertAlternative<OptionException> refusal(String arguments) {
    return assertThatExceptionOfType(OptionException.class).isThrownBy(() -> parse(arguments));
  }

  @Test
  void defaultsNeedNoInput() {
    Options options = parse(null);
    assertThat(options.enabled()).isTrue();
    assertThat(options.gomaxprocs()).isEqualTo(4);
    assertThat(options.gomaxprocsIsExplicit()).isFalse();
    assertThat(options.maxThreads()).isEqualTo(10_000);
    assertThat(options.schedtraceNanos()).isZero();
    assertThat(options.scheddetail()).isFalse();
    assertThat(options.ownNetpoller()).isTrue();
    assertThat(options.checksClass("a.B")).isTrue();
    assertThat(Options.parse("", properties, environment, true, 4096).gomaxprocs()).isEqualTo(1024);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "maxthreads=20000,scheddetail=true",
        " Max-Threads = 20_000 ,, SCHEDDETAIL ,",
        "max_threads=20,000,scheddetail=On",
        "\"maxthreads='20,000',scheddetail=yes\"",
        "'maxthreads=+20000','scheddetail=1'",
        "runnext.maxThreads=20000,maxthreads=20_000,scheddetail"
      })
  void typedInputEqualsCleanInput(String arguments) {
    assertThat(parse(arguments).maxThreads()).isEqualTo(20_000);
    assertThat(parse(arguments).scheddetail()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "500|500000", "500MS|500000", "0.5s|500000", ".5s|500000", "2 s|2000000", "1m|60000000",
            "1min|60000000",
        "1m30s|90000000", "1m 30s|90000000", "1500us|1500", "1500µs|1500", "1500μs|1500",
            "1.5|1500", "0.001s|1000",
        "1,000|1000000", "1,000ms|1000000", "1000h|3600000000000", "0|0", "0s|0", "off|0"
      })
  void durationsTakeUnits(String typed, long micros) {
    assertThat(parse("schedtrace=" + typed).schedtraceNanos()).isEqualTo(micros * 1000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "gomaxprocs=0|from 1 to 1024",
        "gomaxprocs=1025|out of range",
        "gomaxprocs=-1|negative",
        "gomaxprocs|no value",
        "gomaxprocs=18446744073709551618|out of range",
        "gomaxprocs=2,4|not a whole",
        "gomaxprocs='2|not a whole",
        "maxthreads=1|out of range",
        "maxthreads=10.000|not a whole",
        "maxthreads=10,00|not a whole",
        "maxthreads=1,0000000|not a whole",
        "schedtrace=999us|out of range",
        "schedtrace=0.0000001|out of range",
        "schedtrace=99999999999999999999h|out of range",
        "schedtrace=-5|negative",
        "schedtrace=1m30|not a duration",
        "schedtrace=0,5s|not a duration",
        "schedtrace=1,500s|not a duration",
        "schedtrace=ms|not a duration",
        "schedtrace=true|not a duration",
        "schedtrace|no value",
        "enabled=|no value",
        "enabled=maybe|true or false",
        "netpoll=kqueue|epoll or jdk",
        "gomaxprocs=2,gomaxprocs=3|contradicts \"gomaxprocs=2\"",
        "shedtrace=5|did you mean schedtrace?",
        "maxprocs=5|did you mean gomaxprocs?",
        "Disabled|use enabled=false",
        "=5|use one of enabled,",
        "include=a.b,scheddetial|did you mean scheddetail?",
        "include=a.b,Main|colon",
        "include|no value",
        "include=a.b gomaxprocs=2|is not a name",
        "gomaxprocs=2 schedtrace=500|put a comma between options",
        "exclude=com\\.acme|is not a name",
        "noadopt=TRUE|use adopt=false",
        "exclude=.*Test|is not a name"
      })
  void aRefusalNamesSourceAndCause(String arguments, String expected) {
    refusal(arguments).withMessageStartingWith("agent argument").withMessageContaining(expected);
  }

  @Test
  void aRefusalStaysOnOneShortLine() {
    refusal("netpoll=a\nb" + "c".repeat(9999)).withMessageMatching(".{1,160}");
  }

  @Test
  void higherSourcesWin() {
    environment =
        Map.of(
            "GOMAXPROCS",
            "3",
            "GODEBUG",
            "gctrace=x,schedtrace=1,schedtrace=7,scheddetail=1,enabled=0");
    assertThat(parse("").gomaxprocs()).isEqualTo(3);
    assertThat(parse("").gomaxprocsIsExplicit()).isTrue();
    assertThat(parse("").schedtraceNanos()).isEqualTo(7_000_000);
    assertThat(parse("").scheddetail()).isTrue();
    properties.setProperty("runnext.gomaxprocs", "5");
    assertThat(parse("").gomaxprocs()).isEqualTo(5);
    assertThat(parse("gomaxprocs=6").gomaxprocs()).isEqualTo(6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "0"})
  void anEmptyOrZeroVariableIsUnset(String value) {
    environment = Map.of("GOMAXPROCS", value, "GODEBUG", "schedtrace=");
    assertThat(parse("").gomaxprocsIsExplicit()).isFalse();
  }

  @Test
  void aBadVariableIsRefusedUnlessOverridden() {
    environment = Map.of("GOMAXPROCS", "many", "GODEBUG", "schedtrace=often");
    refusal("schedtrace=1").withMessageContaining("GOMAXPROCS=many");
    refusal("gomaxprocs=1").withMessageContainingAll("GODEBUG", "often");
    assertThat(parse("gomaxprocs=1,schedtrace=1").gomaxprocs()).isOne();
  }

  @Test
  void anUnknownPropertyIsATypo() {
    properties.setProperty("runnext.exlude", "a");
    refusal("").withMessageContainingAll("-Drunnext.exlude", "did you mean exclude?");
  }

  @Test
  void aDisabledAgentValidatesNothingElse() {
    properties.setProperty("runnext.typo", "1");
    assertThat(parse("what,gomaxprocs='0,enabled=no").enabled()).isFalse();
  }

  @Test
  void epollIsOnlyForLinux() {
    assertThat(parse("netpoll=JDK").ownNetpoller()).isFalse();
    linux = false;
    assertThat(parse("").ownNetpoller()).isFalse();
    refusal("netpoll=epoll").withMessageContaining("use netpoll=jdk");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "include=a.b:c.d",
        "include=a.b,c.d,scheddetail",
        "include=a.b,include=c.d",
        "include='a.b', 'c.d'"
      })
  void listsAddUpAndExcludeWins(String arguments) {
    properties.setProperty("runnext.exclude", "Main,c.d.Hot");
    Options options = parse(arguments);
    assertThat(options.checksClass("a.b.X")).isTrue();
    assertThat(options.checksClass("c.d.X")).isTrue();
    assertThat(options.checksClass("c.d.Hot")).isFalse();
    assertThat(options.checksClass("e.X")).isFalse();
  }

  @Test
  void theTurkishLocaleChangesNothing() {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      assertThat(parse("SCHEDDETAIL,SCHEDTRACE=1MIN").schedtraceNanos()).isEqualTo(60_000_000_000L);
    } finally {
      Locale.setDefault(before);
    }
  }
}
