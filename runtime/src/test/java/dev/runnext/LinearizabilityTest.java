package dev.runnext;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jetbrains.lincheck.datastructures.IntGen;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.Param;
import org.junit.jupiter.api.Test;

/** Explores interleavings of the operations that never wait, against a plain queue. */
class LinearizabilityTest {
  private static final int CAPACITY = 2;

  @Test
  void channelsAndSelectBehaveAsIfEachOperationWereAtomic() {
    new ModelCheckingOptions()
        .iterations(10)
        .invocationsPerIteration(100)
        .actorsBefore(2)
        .actorsPerThread(3)
        .actorsAfter(2)
        .sequentialSpecification(Model.class)
        .check(Channels.class);
  }

  /** A specification must be deterministic, so each select has one case that is never ready. */
  @Param(name = "value", gen = IntGen.class, conf = "1:9")
  public static final class Channels {
    private final Chan<Integer> data = Chan.buffered(CAPACITY);
    private final Chan<Integer> idle = Chan.unbuffered();

    @Operation
    public boolean send(@Param(name = "value") int value) {
      return data.trySend(value);
    }

    @Operation
    public boolean selectSend(@Param(name = "value") int value) {
      Select select = new Select();
      select.send(data, value);
      select.receive(idle);
      return select.poll() != null;
    }

    @Operation
    public Integer receive() {
      return data.tryReceive();
    }

    @Operation
    public String selectReceive() {
      Select select = new Select();
      select.send(idle, 0);
      ReceiveCase<Integer> received = select.receive(data);
      return select.poll() == null ? "default" : String.valueOf(received.value());
    }

    @Operation(runOnce = true)
    public void close() {
      data.close();
    }

    @Operation
    public boolean isDrained() {
      return data.isDrained();
    }
  }

  public static final class Model {
    private final Deque<Integer> values = new ArrayDeque<>();
    private boolean closed;

    public boolean send(int value) {
      if (closed) {
        throw ClosedChanException.onSend();
      }
      return values.size() < CAPACITY && values.add(value);
    }

    public boolean selectSend(int value) {
      return send(value);
    }

    public Integer receive() {
      return values.poll();
    }

    public String selectReceive() {
      return values.isEmpty() && !closed ? "default" : String.valueOf(values.poll());
    }

    public void close() {
      closed = true;
    }

    public boolean isDrained() {
      return closed && values.isEmpty();
    }
  }
}
