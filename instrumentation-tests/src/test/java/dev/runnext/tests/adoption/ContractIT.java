package dev.runnext.tests.adoption;

import dev.runnext.tests.harness.Jvm;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** An adopted thread behaves as a platform thread: each scenario notes the same on both. */
class ContractIT {
  private static final List<Class<?>> ALL =
      List.of(
          Attributes.class,
          Identity.class,
          Lifecycle.class,
          Interrupts.class,
          BlockingIo.class,
          Contention.class);

  private static Map<String, Scenarios.Result> stock;

  @BeforeAll
  static void runOnStock() {
    stock = Scenarios.run(Jvm.stock(), ALL);
  }

  @TestFactory
  Stream<DynamicTest> holdsByDefault() {
    return compare(Jvm.agent("adopt=true"), ALL);
  }

  @TestFactory
  Stream<DynamicTest> holdsWithTheJdksPollerAndAssertionsOnOneProcessor() {
    return compare(Jvm.agent("adopt=true,netpoll=jdk,gomaxprocs=1").flags("-esa"), ALL);
  }

  @TestFactory
  Stream<DynamicTest> holdsInClassesThatGetNoChecks() {
    return compare(Jvm.agent("adopt=true,exclude=dev.runnext.tests"), List.of(Identity.class));
  }

  private static Stream<DynamicTest> compare(Jvm jvm, List<Class<?>> groups) {
    return Scenarios.compare(Scenarios.run(jvm, groups), stock);
  }
}
