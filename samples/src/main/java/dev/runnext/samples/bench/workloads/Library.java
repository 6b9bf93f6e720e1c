package dev.runnext.samples.bench.workloads;

import com.softwaremill.jox.Channel;
import dev.runnext.Chan;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.SynchronousQueue;
import org.jspecify.annotations.Nullable;

/** The rival channels behind one interface. A process uses only one, so the calls are inlined. */
public enum Library {
  CHAN,
  JOX,
  JDK;

  @FunctionalInterface
  interface Sender {
    void send(Object value) throws InterruptedException;
  }

  @FunctionalInterface
  interface Receiver {
    @Nullable Object receive() throws InterruptedException;
  }

  record Pipe(Sender in, Receiver out) {}

  Pipe open(int capacity) {
    return switch (this) {
      case CHAN -> {
        Chan<Object> chan = Chan.buffered(capacity);
        yield new Pipe(chan::send, chan::receive);
      }
      case JOX -> {
        Channel<Object> channel =
            capacity == 0 ? Channel.newRendezvousChannel() : Channel.newBufferedChannel(capacity);
        yield new Pipe(channel::send, channel::receive);
      }
      case JDK -> {
        BlockingQueue<Object> queue =
            capacity == 0 ? new SynchronousQueue<>() : new ArrayBlockingQueue<>(capacity);
        yield new Pipe(queue::put, queue::take);
      }
    };
  }
}
