package dev.runnext.internal.jfr;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Probe;
import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.sched.ServiceThreads;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Recording;
import jdk.jfr.RecordingState;
import org.jspecify.annotations.Nullable;

/**
 * Turns preemptions and handoffs into JFR events while a recording runs. A commit can take JFR's
 * locks and load classes, which the scheduler must not, so a thread of its own does that.
 */
public final class FlightEvents implements Probe, FlightRecorderListener, Runnable {
  /** Past this backlog, events are dropped. */
  private static final int MAX_PENDING = 65_536;

  private final Scheduler scheduler;
  private final Thread committer = ServiceThreads.create("jfr", this);
  private final Queue<Pending> pending = new ConcurrentLinkedQueue<>();
  private final AtomicInteger backlog = new AtomicInteger();

  /** Guarded by this object's monitor. */
  private boolean listening;

  /** A preemption has no reason. */
  private record Pending(Thread thread, int processor, @Nullable Handoff why) {}

  private FlightEvents(Scheduler scheduler) {
    this.scheduler = scheduler;
    // Links the queue's code here rather than on an M.
    pending.add(new Pending(committer, 0, null));
    pending.clear();
  }

  public static void register(Scheduler scheduler) {
    FlightRecorder.register(SchedulerEvent.Preemption.class);
    FlightRecorder.register(SchedulerEvent.Handoff.class);
    FlightEvents events = new FlightEvents(scheduler);
    events.committer.start();
    FlightRecorder.addListener(events);
  }

  @Override
  public void recordingStateChanged(Recording changed) {
    // JFR may call this with its own lock held, so it must not be called under this monitor.
    boolean recording;
    do {
      recording = isRecording();
      listen(recording);
    } while (recording != isRecording());
  }

  private static boolean isRecording() {
    return FlightRecorder.getFlightRecorder().getRecordings().stream()
        .anyMatch(each -> each.getState() == RecordingState.RUNNING);
  }

  private synchronized void listen(boolean recording) {
    if (recording && !listening) {
      scheduler.probes.add(this);
    } else if (listening && !recording) {
      scheduler.probes.remove(this);
    }
    listening = recording;
  }

  @Override
  public void stopped(Goroutine g, int processor, Stop why) {
    if (why == Stop.PREEMPTED) {
      offer(g, processor, null);
    }
  }

  @Override
  public void handedOff(Goroutine g, int processor, Handoff why) {
    offer(g, processor, why);
  }

  private void offer(Goroutine g, int processor, @Nullable Handoff why) {
    try {
      if (backlog.get() < MAX_PENDING) {
        pending.add(new Pending(ThreadLink.visible(g.thread()), processor, why));
        backlog.incrementAndGet();
        Carriers.unpark(committer);
      }
    } catch (OutOfMemoryError e) {
      // The event is lost; the scheduler must go on.
    }
  }

  @Override
  public void run() {
    while (true) {
      Pending next = pending.poll();
      if (next == null) {
        Carriers.park(0);
        continue;
      }
      backlog.decrementAndGet();
      try {
        commit(next);
      } catch (OutOfMemoryError e) {
        // This event is lost; the next may fit.
      }
    }
  }

  private static void commit(Pending next) {
    SchedulerEvent event;
    if (next.why == null) {
      event = new SchedulerEvent.Preemption();
    } else {
      SchedulerEvent.Handoff handoff = new SchedulerEvent.Handoff();
      handoff.reason = next.why.name();
      event = handoff;
    }
    event.goroutineId = next.thread.threadId();
    event.goroutineName = next.thread.getName();
    event.processor = next.processor;
    event.commit();
  }
}
