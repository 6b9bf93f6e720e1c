package dev.runnext.internal.sched;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.internal.diagnose.Audits;
import dev.runnext.internal.jdk.VirtualThreads;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import jdk.internal.misc.Unsafe;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plants each fault in a sound scheduler. No M is started, so the state stands still. */
class AuditTest {
  private static final int LOOKS = 3;

  private final Scheduler scheduler = Gs.scheduler(4);
  private final List<Goroutine> goroutines = new ArrayList<>();
  private Machine holder;
  private Machine lender;
  private Goroutine queued;

  /** The four Ps are held, lent, waiting for an M, and idle. */
  @BeforeEach
  void makeASoundScheduler() throws ReflectiveOperationException {
    holder = addMachine();
    lender = addMachine();
    lender.current = newGoroutine();
    lender.lend();
    queued = newGoroutine();
    queued.thread.start();
  }

  /** The JDK lists a started thread until it has ended. */
  @AfterEach
  void endTheStartedThread() {
    VirtualThreads.run(queued.thread);
  }

  @Test
  void aSoundSchedulerHasNoFaultWhereverItsGoroutineWaits() {
    assertThat(scheduler.idle.orphanCount()).isOne();
    assertThat(scheduler.idle.processorCount()).isOne();
    assertThat(faults()).isEmpty();

    scheduler.urgent.put(scheduler.global.poll());
    assertThat(faults()).isEmpty();
    holder.processor.queue.putNext(scheduler.urgent.poll());
    assertThat(faults()).isEmpty();
    holder.processor.queue.put(holder.processor.queue.pollNext());
    assertThat(faults()).isEmpty();
    scheduler.wakeUps.hogs.put(holder.processor.queue.poll().usage());
    assertThat(faults()).isEmpty();
  }

  @Test
  void aProcessorThatIsIdleAndHeldHasTwoOwners() {
    scheduler.idle.release(holder.processor);
    assertThat(faults()).containsExactly("PROCESSOR_WITH_TWO_OWNERS");
  }

  @Test
  void aProcessorThatIsLentAndHeldHasTwoOwners() {
    scheduler.idle.release(holder.processor);
    holder.acquire(lender.processor, /* asSpinner= */ false);
    assertThat(faults()).containsExactly("PROCESSOR_WITH_TWO_OWNERS");
  }

  @Test
  void aProcessorThatIsRetakenAndDroppedHasNoOwner() {
    lender.retake(lender.processor);
    assertThat(faults()).containsExactly("PROCESSOR_WITH_NO_OWNER");
  }

  /** Through {@link Audits}, which has to find the G among the JDK's threads. */
  @Test
  void aGoroutineThatIsTakenAndDroppedIsInNoQueue() {
    assertThat(Audits.faults(scheduler)).isEmpty();
    scheduler.global.poll();
    assertThat(Audits.faults(scheduler)).containsExactly("GOROUTINE_IN_NO_QUEUE");
  }

  @Test
  void aGoroutineThatWaitsInPlaceMustBeInAQueueToo() {
    lender.current.boundTo = lender;
    lender.inQueue = true;
    assertThat(faults()).containsExactly("GOROUTINE_IN_NO_QUEUE");
    scheduler.urgent.put(lender.current);
    assertThat(faults()).isEmpty();
  }

  @Test
  void aGoroutineInTwoQueuesIsQueuedTwice() {
    holder.processor.queue.put(queued);
    assertThat(faults()).containsExactly("GOROUTINE_QUEUED_TWICE");
  }

  @Test
  void aGoroutineThatTwoMachinesRunIsOnTwoMachines() {
    holder.current = lender.current;
    assertThat(faults()).containsExactly("GOROUTINE_ON_TWO_MACHINES");
  }

  @Test
  void aProcessorOnItsWayToANewOwnerIsNoFault() {
    lender.retake(lender.processor);
    AtomicInteger looks = new AtomicInteger();
    Supplier<List<Goroutine>> handsOffBeforeTheLastLook =
        () -> {
          if (looks.incrementAndGet() == LOOKS) {
            scheduler.spinners.handOff(lender.processor);
          }
          return goroutines;
        };
    assertThat(Audit.faults(scheduler, handsOffBeforeTheLastLook, LOOKS)).isEmpty();
    assertThat(looks).hasValue(LOOKS);
  }

  private List<String> faults() {
    return Audit.faults(scheduler, () -> goroutines, LOOKS);
  }

  /** The pool itself lists only the Ms that it starts. */
  @SuppressWarnings("unchecked")
  private Machine addMachine() throws ReflectiveOperationException {
    Machine m = Gs.machineHoldingAProcessor(scheduler);
    Field machines = MachinePool.class.getDeclaredField("machines");
    machines.setAccessible(true);
    ((List<Machine>) machines.get(scheduler.machines)).add(m);
    return m;
  }

  /** Gives a new virtual thread its G, as the agent's patch of the constructor does. */
  private Goroutine newGoroutine() {
    Thread thread = Thread.ofVirtual().unstarted(() -> {});
    Goroutine g = scheduler.newGoroutine(thread);
    Unsafe unsafe = Unsafe.getUnsafe();
    unsafe.putReference(thread, unsafe.objectFieldOffset(thread.getClass(), "scheduler"), g);
    goroutines.add(g);
    return g;
  }
}
