package dev.runnext.internal.netpoll;

import dev.runnext.internal.jdk.Epoll;
import dev.runnext.internal.model.Fault;
import dev.runnext.internal.model.Model;
import org.junit.jupiter.api.Test;

class WaitSlotTest {
  @Test
  void aWaiterMissesNeitherAnEdgeNorAClose() throws Exception {
    new Waiting().holdsUnless(Fault.trusting(WaitSlot.class, "signal", "compareAndSet"));
  }

  /** A reader takes one byte, and then reads on until its socket is closed. */
  private static final class Waiting extends Model {
    private volatile boolean readable;
    private volatile boolean read;
    private volatile boolean closed;
    private volatile boolean unparked;

    @Override
    public void run() {
      readable = false;
      read = false;
      closed = false;
      unparked = false;
      Descriptor descriptor = new Descriptor();
      race(
          () -> {
            while (!readable) {
              descriptor.reader.await(0, this::parkIfOpen);
            }
            read = true;
            while (!closed) {
              descriptor.reader.await(0, this::parkIfOpen);
            }
          },
          () -> {
            readable = true;
            signal(descriptor);
            while (!read) {
              Thread.onSpinWait();
            }
            closed = true;
            signal(descriptor);
          });
      check(!descriptor.reader.hasWaiter(), "the slot keeps its waiter");
    }

    // The checker runs platform threads, which the slot can neither park nor unpark. So the wait
    // takes place in the test just before the park, and the refusal stands for the unpark.

    private boolean parkIfOpen() {
      if (!closed) {
        while (!unparked) {
          Thread.onSpinWait();
        }
        unparked = false;
      }
      return false;
    }

    private void signal(Descriptor descriptor) {
      try {
        descriptor.signal(Epoll.IN);
      } catch (WrongThreadException notVirtual) {
        unparked = true;
      }
    }
  }
}
