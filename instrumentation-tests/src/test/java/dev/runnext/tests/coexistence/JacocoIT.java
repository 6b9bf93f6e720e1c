package dev.runnext.tests.coexistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.ClassFiles;
import dev.runnext.tests.harness.Spinner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JacocoIT {
  static final class Binding {
    static native void unbound();

    static String threadName() {
      return Thread.currentThread().getName();
    }
  }

  /** JaCoCo knows a class by a checksum of the bytes that it is given. */
  @ParameterizedTest
  @EnumSource
  void coverageMatchesTheClassFilesOnDisk(Order order, @TempDir Path directory) throws IOException {
    Path data = directory.resolve("jacoco.exec");
    String name =
        order
            .beside(Jars.other("org.jacoco.agent-runtime") + "=destfile=" + data)
            .call(() -> {
              AtWork.prove();
              return Binding.threadName();
            });
    assertThat(name).isEqualTo("main");

    ExecFileLoader loader = new ExecFileLoader();
    loader.load(data.toFile());
    CoverageBuilder coverage = new CoverageBuilder();
    Analyzer analyzer = new Analyzer(loader.getExecutionDataStore(), coverage);
    for (Class<?> type : List.of(Spinner.class, Binding.class)) {
      analyzer.analyzeClass(ClassFiles.of(type), type.getName());
    }
    assertThat(coverage.getClasses())
        .hasSize(2)
        .allSatisfy(type ->
            assertThat(type.getLineCounter().getCoveredCount()).as(type.getName()).isPositive());
  }
}
