package dev.runnext.internal.sched;

import dev.runnext.internal.model.Fault;
import dev.runnext.internal.model.Model;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Model checks. An M here is never started: the racing threads play its part. */
class ProtocolsTest {
  @Test
  void putStealAndOverflowHandOutEachGOnce() throws Exception {
    new Queueing().holdsUnless(Fault.trusting(LocalRunQueue.class, "stealHalf", "compareAndSet"));
  }

  @Test
  void aMachineThatGoesToSleepMissesNoWork() throws Exception {
    new Sleeping().holdsUnless(Fault.skipping(WorkFinder.class, "releaseProcessor", "decrement"));
  }

  @Test
  void aRetakeRacingARuntimeEntryLeavesOneOwner() throws Exception {
    new Retaking().holdsUnless(Fault.trusting(Machine.class, "retake", "compareAndSet"));
  }

  @Test
  void aTimerFiresOrIsCancelledButNeverBoth() throws Exception {
    new Cancelling().holdsUnless(Fault.trusting(Timer.class, "cancel", "remove"));
  }

  @Test
  void resizingStrandsNoProcessorWorkOrTimer() throws Exception {
    new Resizing().holdsUnless(Fault.skipping(IdlePool.class, "release", "drain"));
  }

  private static final class Queueing extends Model {
    @Override
    public void run() {
      GlobalRunQueue global = new GlobalRunQueue();
      LocalRunQueue owner = new LocalRunQueue(2, global);
      LocalRunQueue thief = new LocalRunQueue(2, global);
      List<Goroutine> gs = Gs.make(4);
      Goroutine[] run = new Goroutine[3];
      owner.put(gs.get(0));
      owner.put(gs.get(1));
      race(
          () -> {
            owner.putNext(gs.get(2));
            owner.putNext(gs.get(3));
            run[0] = owner.poll();
            owner.sweep();
          },
          () -> {
            run[1] = thief.stealHalf(owner);
            run[2] = owner.pollNext();
          });
      owner.drain();
      thief.drain();
      List<Goroutine> taken = Gs.drain(global::poll);
      for (Goroutine g : run) {
        if (g != null) {
          taken.add(g);
        }
      }
      check(taken.size() == gs.size() && taken.containsAll(gs), "a G was lost or taken twice");
    }
  }

  private static final class Sleeping extends Model {
    @Override
    public void run() {
      Scheduler scheduler = Gs.scheduler(1);
      Machine m = Gs.machineHoldingAProcessor(scheduler);
      Goroutine g = Gs.make(1).getFirst();
      Goroutine[] found = new Goroutine[1];
      race(
          () -> found[0] = m.loop.finder.findRunnable(),
          () -> {
            scheduler.global.put(g);
            scheduler.findHelp();
          });
      check(found[0] == g && m.holding, "the M has not got the G and a P");
    }
  }

  /** The M comes back from a syscall or enters the runtime, and takes any P that it can. */
  private static final class Retaking extends Model {
    @Override
    public void run() {
      Scheduler scheduler = Gs.scheduler(1);
      Machine m = Gs.machineHoldingAProcessor(scheduler);
      Processor p = m.processor;
      m.lend();
      race(
          () -> {
            if (!m.claim()) {
              Syscalls.takeFreeProcessor(m);
            }
          },
          () -> {
            if (m.retake(p)) {
              scheduler.idle.release(p);
            }
          });
      int owners = (m.holding ? 1 : 0) + scheduler.idle.processorCount();
      check(owners == 1, "the P has no owner, or two");
      check(p.machine == (m.holding ? m : null), "the P names the wrong M");
    }
  }

  private static final class Cancelling extends Model {
    private int fired;
    private boolean cancelled;

    @Override
    public void run() {
      fired = 0;
      TimerHeap retiring = new TimerHeap();
      TimerHeap heir = new TimerHeap();
      Timer timer = new Timer(1, () -> fired++);
      retiring.add(timer);
      retiring.add(new Timer(2, () -> {}));
      race(
          () -> cancelled = timer.cancel(false),
          () -> {
            retiring.forwardTo(heir);
            heir.fireDue(0);
          },
          () -> retiring.fireDue(1));
      check(!(cancelled && fired > 0), "a cancelled timer fired");
      check(retiring.size() + heir.size() == 1 && heir.earliest() == 2, "a timer is astray");
    }
  }

  private static final class Resizing extends Model {
    @Override
    public void run() {
      Scheduler scheduler = Gs.scheduler(2);
      Processor first = scheduler.idle.takeProcessor();
      Processor second = scheduler.idle.takeProcessor();
      scheduler.setGomaxprocs(1);
      second.queue.put(Gs.make(1).getFirst());
      race(
          () -> scheduler.idle.release(second),
          () -> second.timers.add(new Timer(1, () -> {})),
          () -> {
            scheduler.setGomaxprocs(2);
            scheduler.setGomaxprocs(1);
          });
      // A P that went to a spinner meanwhile is released by that spinner's M.
      for (Processor p : new ArrayList<>(scheduler.idle.listProcessors())) {
        check(p == scheduler.idle.takeOrphan(), "a surplus P is idle");
        scheduler.idle.release(p);
      }
      check(second.retired && !first.retired, "the wrong P is in use");
      check(scheduler.hasRunnable(), "a G is left on a retired P");
      check(scheduler.earliestTimer() == 1, "a timer is left on a retired P");
    }
  }
}
