package dev.runnext;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jetbrains.lincheck.Lincheck;
import org.junit.jupiter.api.Test;

/**
 * Explores interleavings of operations that wait, which a sequential specification cannot express.
 * Each scenario lists the outcomes that some order of atomic operations would give.
 */
class InterleavingsTest {
  private static final int INTERLEAVINGS = 250;

  @Test
  void closeRacingWithAHandOffDeliversTheValueOrRefusesIt() {
    check(
        Set.of("[sent, 1, closed]", "[ClosedChanException, null, closed]"),
        () -> {
          Chan<Integer> chan = Chan.unbuffered();
          return race(() -> send(chan, 1), chan::receive, () -> close(chan));
        });
  }

  @Test
  void waitingSenderDoesNotOvertakeTheBuffer() {
    check(
        Set.of("[sent, sent, 123]", "[sent, sent, 132]"),
        () -> {
          Chan<Integer> chan = Chan.buffered(1);
          chan.send(1);
          return race(
              () -> send(chan, 2),
              () -> send(chan, 3),
              () -> "" + chan.receive() + chan.receive() + chan.receive());
        });
  }

  @Test
  void crossedSelectsAgreeOnOneTransfer() {
    check(
        Set.of("[sent, 1]", "[2, sent]"),
        () -> {
          Chan<Integer> left = Chan.unbuffered();
          Chan<Integer> right = Chan.unbuffered();
          return race(() -> sendOrReceive(left, 1, right), () -> sendOrReceive(right, 2, left));
        });
  }

  @Test
  void twoPartnersCannotBothWinOneSelect() {
    check(
        Set.of("[sent, 1, ClosedChanException]", "[2, null, sent]"),
        () -> {
          Chan<Integer> out = Chan.unbuffered();
          Chan<Integer> in = Chan.unbuffered();
          Callable<Object> selector =
              () -> {
                try (out;
                    in) {
                  return sendOrReceive(out, 1, in);
                }
              };
          return race(selector, out::receive, () -> send(in, 2));
        });
  }

  @Test
  void defaultIsNotTakenWhileSomeCaseIsReadyThroughout() {
    check(
        Set.of("[true, moved]"),
        () -> {
          Chan<Integer> from = Chan.buffered(1);
          Chan<Integer> to = Chan.buffered(1);
          from.send(1);
          Select select = new Select();
          select.receive(to);
          select.receive(from);
          Callable<Object> mover =
              () -> {
                to.send(2);
                from.tryReceive();
                return "moved";
              };
          return race(() -> select.poll() != null, mover);
        });
  }

  @Test
  void interruptedReceiveTakesTheValueOrLeavesIt() {
    checkInterrupted(chan -> chan::receive);
  }

  @Test
  void interruptedSelectTakesTheValueOrLeavesIt() {
    checkInterrupted(chan -> () -> sendOrReceive(Chan.unbuffered(), 0, chan));
  }

  @Test
  void timerIsEitherReceivedOrStopped() {
    check(
        Set.of("[true, false]", "[false, true]"),
        () -> {
          Timer timer = Timer.after(Duration.ZERO);
          return race(() -> timer.tryReceive() != null, timer::stop);
        });
  }

  private static void checkInterrupted(Function<Chan<Integer>, Callable<Object>> receiver) {
    check(
        Set.of("[1, true]", "[InterruptedException, false]"),
        () -> {
          Chan<Integer> chan = Chan.unbuffered();
          Racer receiving = new Racer(receiver.apply(chan));
          Racer sending = new Racer(() -> chan.trySend(1));
          receiving.thread.interrupt();
          return List.of(receiving.outcome(), sending.outcome());
        });
  }

  private static String send(Chan<Integer> chan, int value) throws InterruptedException {
    chan.send(value);
    return "sent";
  }

  private static String close(Chan<Integer> chan) {
    chan.close();
    return "closed";
  }

  private static Object sendOrReceive(Chan<Integer> out, int value, Chan<Integer> in)
      throws InterruptedException {
    Select select = new Select();
    select.send(out, value);
    ReceiveCase<Integer> received = select.receive(in);
    return select.await() == received ? received.value() : "sent";
  }

  private static List<String> race(Callable<?>... calls) throws InterruptedException {
    List<Racer> racers = new ArrayList<>();
    for (Callable<?> call : calls) {
      racers.add(new Racer(call));
    }
    List<String> outcomes = new ArrayList<>();
    for (Racer racer : racers) {
      outcomes.add(racer.outcome());
    }
    return outcomes;
  }

  private static void check(Set<String> allowed, Callable<List<String>> scenario) {
    Lincheck.runConcurrentTest(
        INTERLEAVINGS,
        () -> {
          String outcome = outcomeOf(scenario);
          if (!allowed.contains(outcome)) {
            throw new AssertionError(outcome + " is not among " + allowed);
          }
        });
  }

  private static String outcomeOf(Callable<?> call) {
    try {
      return String.valueOf(call.call());
    } catch (Exception e) {
      return e.getClass().getSimpleName();
    }
  }

  /** Not a subclass of Thread, through which Lincheck would not recognise a join. */
  private static final class Racer {
    private final Thread thread;
    private String outcome;

    Racer(Callable<?> call) {
      thread = new Thread(() -> outcome = outcomeOf(call));
      thread.start();
    }

    String outcome() throws InterruptedException {
      thread.join();
      return outcome;
    }
  }
}
