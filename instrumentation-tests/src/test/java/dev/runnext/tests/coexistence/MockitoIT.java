package dev.runnext.tests.coexistence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.mockStatic;
import static org.mockito.Mockito.timeout;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.ClassFiles;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Spinner;
import java.net.URISyntaxException;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.mockito.MockedStatic;
import org.mockito.Mockito;

class MockitoIT {
  static final class Binding {
    native void unbound();

    String greet() {
      return "real";
    }

    static String version() {
      return "real";
    }
  }

  /** Mockito retransforms a final class, and keeps a static mock for the thread that made it. */
  @ParameterizedTest
  @EnumSource
  void mocksWorkAndAMockedClassIsStillPreempted(Order order) throws URISyntaxException {
    List<String> answers =
        beside(order)
            .call(() -> {
              Spinner spinner = mock(Spinner.class);
              new Thread(spinner).start();
              verify(spinner, timeout(Integer.MAX_VALUE)).run();
              List<String> result = askMocks();
              AtWork.prove();
              return result;
            });
    assertThat(answers).containsExactly("mock", "real", "mock", "real");
  }

  @Test
  void aClassThatWasDefinedWithNoNameCanBeMockedAndKeepsItsWrappers() throws URISyntaxException {
    String failure =
        beside(Order.RUNNEXT_FIRST)
            .call(() -> {
              LongSupplier real =
                  ClassFiles.isolated(LongSupplier.class, ClassFiles.of(Unnamed.class));
              mock(real.getClass()).getAsLong();
              return catchThrowable(real::getAsLong).getMessage();
            });
    assertThat(failure).contains("$$YJP$$unbound");
  }

  private static Jvm beside(Order order) throws URISyntaxException {
    // Mockito adds to the boot class path, which the JVM warns of.
    return order
        .beside(Jars.of(Mockito.class).toString())
        .flags("-XX:-PrintWarnings", "-XX:TieredStopAtLevel=1");
  }

  private static List<String> askMocks() throws Exception {
    Binding binding = mock(Binding.class);
    when(binding.greet()).thenReturn("mock");
    try (MockedStatic<Binding> statics = mockStatic(Binding.class)) {
      statics.when(Binding::version).thenReturn("mock");
      FutureTask<String> elsewhere = new FutureTask<>(Binding::version);
      new Thread(elsewhere).start();
      String other = elsewhere.get();
      return List.of(binding.greet(), new Binding().greet(), Binding.version(), other);
    }
  }
}
