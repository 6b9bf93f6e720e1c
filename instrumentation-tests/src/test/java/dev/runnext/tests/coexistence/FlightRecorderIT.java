package dev.runnext.tests.coexistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Spinner;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import jdk.jfr.Event;
import jdk.jfr.Name;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FlightRecorderIT {
  @Name("Checkpoint")
  static final class Checkpoint extends Event {}

  @Test
  @Tag("calm")
  void aRecordingHasAnAdoptedThreadsEventsAndSamplesOfPreemptedCode(@TempDir Path directory)
      throws IOException {
    Path file = directory.resolve("recording.jfr");
    Jvm.agent(AtWork.OPTIONS)
        .flags("-XX:StartFlightRecording=settings=profile,filename=" + file)
        .finish(() -> {
          Checkpoint checkpoint = new Checkpoint();
          checkpoint.begin();
          AtWork.prove();
          // The sampler's period is 10 ms.
          Thread.sleep(300);
          checkpoint.commit();
        });
    List<RecordedEvent> events = RecordingFile.readAllEvents(file);
    assertThat(named("Checkpoint", events).map(event -> event.getThread().getJavaName()))
        .containsExactly("main");
    assertThat(named("jdk.ExecutionSample", events).map(FlightRecorderIT::innermostClass))
        .contains(Spinner.class.getName());
  }

  private static Stream<RecordedEvent> named(String name, List<RecordedEvent> events) {
    return events.stream().filter(event -> event.getEventType().getName().equals(name));
  }

  private static String innermostClass(RecordedEvent sample) {
    return sample.getStackTrace().getFrames().getFirst().getMethod().getType().getName();
  }
}
