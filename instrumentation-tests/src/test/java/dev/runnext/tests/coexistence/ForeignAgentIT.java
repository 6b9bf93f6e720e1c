package dev.runnext.tests.coexistence;

import static dev.runnext.tests.harness.Goroutines.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.coexistence.ForeignAgent.Binding;
import dev.runnext.tests.coexistence.ForeignAgent.Habit;
import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.ClassFiles;
import dev.runnext.tests.harness.Hogs;
import dev.runnext.tests.harness.OsThreads;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ForeignAgentIT {
  @TempDir Path directory;

  @Test
  void classesLoadedEarlierArePreemptedEvenIfOneOfThemCannotBeChanged() throws IOException {
    int failures =
        Order.RUNNEXT_LAST
            .beside(ForeignAgent.with(Habit.SPOILS_A_CLASS, directory))
            .call(() -> {
              AtWork.prove();
              return ForeignAgent.CALLS.get();
            });
    assertThat(failures).isPositive();
  }

  @Test
  void anEarlyClassWithNativeMethodsAndItsLaterTwinCanBothBeRetransformed() throws IOException {
    Order.RUNNEXT_LAST
        .beside(ForeignAgent.with(Habit.READS_CLASSES, directory))
        .finish(() -> {
          Runnable twin = ClassFiles.isolated(Runnable.class, ClassFiles.of(Binding.class));
          assertThat(ForeignAgent.read(twin.getClass())).isNotEmpty();
          assertThat(ForeignAgent.read(Binding.class)).isNotEmpty();
        });
  }

  @ParameterizedTest
  @EnumSource
  void anArmedCheckInsideAMountOrUnmountDoesNoHarm(Order order) throws IOException {
    boolean adopted =
        order
            .beside(ForeignAgent.with(Habit.HOOKS_TRANSITIONS, directory))
            .call(() -> {
              Hogs.start(6, ForeignAgent::spin);
              await(() -> ForeignAgent.CALLS.get() > 400);
              return OsThreads.isAdopted();
            });
    assertThat(adopted).isTrue();
  }
}
