package dev.runnext.internal.trace;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.sched.Clock;
import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.sched.ServiceThreads;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One recording: the scheduler's events, and a thread that samples the queues and the GC. */
public final class Recorder implements Runnable {
  /** Half a time slice. Each sample takes a CPU from the application for some microseconds. */
  private static final long SAMPLE_PERIOD = 5 * Clock.MILLISECOND;

  private final Scheduler scheduler;
  private final @Nullable GcClock gc = gcClock();
  private final EventBuffer buffer = new EventBuffer();
  private final EventProbe probe = new EventProbe(buffer, /* backdated= */ false);
  private volatile boolean stopped;

  // The last sample, guarded by this.
  private int[] localQueues = {};
  private int globalQueue;
  private long sampledAt;

  private Recorder(Scheduler scheduler) {
    this.scheduler = scheduler;
    if (gc != null) {
      gc.pausedSinceLastCall(); // leaves out earlier pauses, and any that the buffer has caused
    }
  }

  /** Call this and {@link #stop} from a platform thread. */
  public static Recorder start(Scheduler scheduler) {
    Recorder recorder = new Recorder(scheduler);
    EventProbe mounted = new EventProbe(recorder.buffer, /* backdated= */ true);
    ServiceThreads.create("trace", recorder).start();
    scheduler.probes.add(recorder.probe);
    scheduler.probes.reportMounted(mounted);
    return recorder;
  }

  /** Records for this long, and then writes the words in use, big-endian. */
  public static void record(Scheduler scheduler, long millis, OutputStream out)
      throws IOException, InterruptedException {
    Recorder recorder = start(scheduler);
    long[] recording;
    try {
      Thread.sleep(millis);
    } finally {
      recording = recorder.stop();
    }
    ByteBuffer block = ByteBuffer.allocate(Format.BLOCK_WORDS * Long.BYTES);
    for (int at = 0; at < recording[Format.USED_WORDS]; at += Format.BLOCK_WORDS) {
      block.asLongBuffer().put(recording, at, Format.BLOCK_WORDS);
      out.write(block.array());
    }
  }

  /** Returns the recording, in the layout of {@link Format}. */
  public long[] stop() {
    stopped = true;
    sample();
    // The end is fixed first, so that no event before it goes unheard.
    try {
      return buffer.finish(scheduler.gomaxprocs());
    } finally {
      scheduler.probes.remove(probe);
    }
  }

  @Override
  public void run() {
    while (!stopped) {
      sample();
      Carriers.park(SAMPLE_PERIOD);
    }
  }

  private synchronized void sample() {
    try {
      long before = buffer.now();
      long paused = gc == null ? 0 : gc.pausedSinceLastCall();
      if (paused > 0) {
        buffer.add(buffer.now(), Format.GC, sampledAt, paused);
      }
      sampledAt = before;
      sampleQueues();
    } catch (OutOfMemoryError e) {
      // This sample is lost; the next may fit.
    }
  }

  private void sampleQueues() {
    int[] lengths = scheduler.queueLengths();
    int processors = lengths.length - 1;
    if (localQueues.length != processors) {
      localQueues = Arrays.copyOf(localQueues, processors);
    }
    for (int p = 0; p < processors; p++) {
      localQueues[p] = addIfChanged(p, localQueues[p], lengths[p]);
    }
    globalQueue = addIfChanged(Format.GLOBAL_QUEUE, globalQueue, lengths[processors]);
  }

  private int addIfChanged(int queue, int before, int length) {
    if (length != before) {
      buffer.add(buffer.now(), Format.QUEUE, queue, length);
    }
    return length;
  }

  private static @Nullable GcClock gcClock() {
    Module management = ModuleLayer.boot().findModule("java.management").orElse(null);
    return management == null ? null : new GcClock(management);
  }
}
