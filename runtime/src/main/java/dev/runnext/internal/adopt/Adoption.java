package dev.runnext.internal.adopt;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.jdk.PlatformThreads;
import dev.runnext.internal.jdk.ThreadLink;
import dev.runnext.internal.jdk.VirtualThreads;
import dev.runnext.internal.sched.Goroutine;
import dev.runnext.internal.sched.Headroom;
import java.util.concurrent.ThreadFactory;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * One adopted thread, from its start to its end. The JVM never starts the visible {@code Thread}.
 * That object keeps the identity, the thread locals and the park blocker; the hidden virtual thread
 * has the stack, the monitors, the state and the interrupt flag.
 */
public abstract class Adoption extends ThreadLink {
  /** The task of every hidden thread. The JDK is patched to call {@link #live} in its place. */
  public static final Runnable BODY =
      new Runnable() {
        @Override
        public void run() {
          throw new IllegalStateException("VirtualThread is not patched for adoption");
        }
      };

  private static final ThreadFactory HIDDEN_THREADS =
      Thread.ofVirtual().inheritInheritableThreadLocals(false).factory();

  public final Waits waits = new Waits(this);

  /** Waiting for a socket or a selector, where a platform thread counts as runnable. */
  private volatile boolean inIo;

  /** An interrupt that is kept from the hidden thread while it waits for a socket. */
  private volatile boolean interruptSetAside;

  /** Set before the interrupt flag is copied back, and read after each interrupt. */
  private volatile boolean ending;

  /** The thread's own: the JDK is asking which OS thread to signal when a file channel closes. */
  public boolean posesAsPlatformThread;

  Adoption(Thread visible) {
    super(visible, HIDDEN_THREADS.newThread(BODY));
    PlatformThreads.copyName(visible, hidden);
    PlatformThreads.copyScopedValues(visible, hidden);
  }

  /** Takes the visible thread or the hidden one. */
  public static @Nullable Adoption of(Thread thread) {
    return (Adoption) ThreadLink.of(thread);
  }

  @ForceInline
  public static @Nullable Adoption current() {
    Thread running = Thread.currentThread();
    ThreadLink link = ThreadLink.ofRunning(running);
    return link != null && link.hidden == running ? (Adoption) link : null;
  }

  /** Runs the thread's code, and ends the adoption. */
  public abstract void live();

  /** Makes the visible thread's methods answer for the hidden one. */
  final void begin() {
    AdoptedThreads.add(this);
    linkVisible();
    takeOverInterrupt();
  }

  final void end() {
    ending = true;
    if (isInterrupted()) {
      PlatformThreads.markInterrupted(visible);
    }
    unlinkVisible();
    AdoptedThreads.remove(this);
  }

  final boolean hasEnded() {
    return of(visible) != this;
  }

  /** For an interrupt that came before the link. Its sender calls this too, in case they raced. */
  public final void takeOverInterrupt() {
    if (PlatformThreads.takeInterrupted(visible)) {
      interrupt();
    }
  }

  public final void interrupt() {
    Headroom.demand(); // an overflow halfway would leave the thread deaf to wake-ups
    hidden.interrupt();
    if (ending && hidden.isInterrupted()) { // it ended without taking this one
      PlatformThreads.markInterrupted(visible);
    }
  }

  /** The flag is set in one place before it is cleared in the other, in both directions. */
  public final boolean isInterrupted() {
    return interruptSetAside || hidden.isInterrupted() || interruptSetAside;
  }

  public final Thread.State state() {
    Thread.State state = hidden.getState();
    if (state == Thread.State.BLOCKED) {
      // The JDK asks the carrier under a lock that unmounting needs, so the question itself can
      // block it. The thread is then past running, and the second answer is its own.
      state = isBlockedInMachinery() ? Thread.State.RUNNABLE : hidden.getState();
    }
    Goroutine g = Goroutine.of(hidden);
    boolean runnable = inIo || state == Thread.State.NEW || (g != null && g.isQueuedInPlace());
    return runnable ? Thread.State.RUNNABLE : state;
  }

  /** The scheduler's own locks are monitors too, and a waker takes them while it is mounted. */
  private boolean isBlockedInMachinery() {
    if (VirtualThreads.carrier(hidden) == null) {
      return false;
    }
    try {
      StackTraceElement[] stack = hidden.getStackTrace();
      return stack.length > 0 && StackTraces.isMachinery(stack[0]);
    } catch (SecurityException | OutOfMemoryError e) {
      return false; // getState itself throws neither
    }
  }

  public final boolean isInIo() {
    return inIo;
  }

  /** An interrupt ends a selector's wait, but for a socket it would only make the caller spin. */
  public final void enterIo(boolean interruptible) {
    inIo = true;
    if (!interruptible && hidden.isInterrupted()) {
      interruptSetAside = true;
      Thread.interrupted();
    }
  }

  public final void exitIo() {
    inIo = false;
    if (interruptSetAside) {
      // Not interrupt(): that would also cut the next wait short.
      PlatformThreads.markInterrupted(hidden);
      PlatformThreads.markInterrupted(Carriers.current());
      interruptSetAside = false;
    }
  }
}
