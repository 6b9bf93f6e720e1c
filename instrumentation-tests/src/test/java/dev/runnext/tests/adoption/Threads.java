package dev.runnext.tests.adoption;

import static dev.runnext.tests.harness.Goroutines.await;

import dev.runnext.tests.harness.Action;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ordinary threads for the scenarios. What one of them throws fails its scenario. */
final class Threads {
  private static final Pattern HIDDEN_FRAME =
      Pattern.compile("/0x|\\$Holder\\.|\\.(runWith|invokeImpl)$");

  /** What each of these threads does first. */
  private static volatile Action prologue = () -> {};

  private Threads() {}

  static void beginEachWith(Action action) {
    prologue = action;
  }

  static Runnable unchecked(Action action) {
    return () -> {
      try {
        prologue.run();
        action.run();
      } catch (Exception e) {
        throw new AssertionError(e);
      }
    };
  }

  static Thread unstarted(String name, Action action) {
    return new Thread(unchecked(action), name);
  }

  static Thread start(String name, Action action) {
    Thread thread = unstarted(name, action);
    thread.start();
    return thread;
  }

  static List<Thread> startMany(int count, Action action) {
    return IntStream.range(0, count).mapToObj(i -> start("many-" + i, action)).toList();
  }

  static void awaitState(Thread thread, Thread.State state) throws Exception {
    await(() -> thread.getState() == state);
  }

  /**
   * Waits until the thread stands still below a method, whatever state it reports there, and
   * returns its frames. One that stands in the copy of a buffer has only lost its CPU.
   */
  static List<String> awaitFrame(Thread thread, String method) throws Exception {
    List<String> last = List.of();
    for (int unchanged = 0; unchanged < 5; Thread.sleep(1)) {
      List<String> stack = frames(thread.getStackTrace());
      boolean inside = stack.stream().anyMatch(frame -> frame.endsWith(method));
      boolean copying = stack.stream().anyMatch(frame -> frame.contains("ByteBuffer."));
      unchanged = inside && !copying && stack.equals(last) ? unchanged + 1 : 0;
      last = stack;
    }
    return last;
  }

  /** Leaves out the hidden frames, which only the JVM's {@code getAllStackTraces} shows. */
  static List<String> frames(StackTraceElement[] stack) {
    return Stream.of(stack)
        .map(at -> at.getClassName() + "." + at.getMethodName())
        .filter(HIDDEN_FRAME.asPredicate().negate())
        .toList();
  }
}
