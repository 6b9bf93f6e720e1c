package dev.runnext.tests.coexistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.Jvm;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The other tests of this package rest on {@link AtWork}. */
@Isolated("its threads cannot be preempted, and would starve another test's JVM")
class AtWorkIT {
  @Test
  @Tag("calm")
  void theProofFailsForALoopWithNoChecks() {
    Action proof = AtWork::prove;
    Jvm jvm = Jvm.agent(AtWork.OPTIONS + ",exclude=*.Spinner");
    assertThat(jvm.attempt(proof.asProgram()).stderr()).contains("not preempted");
  }
}
