package dev.runnext.samples.bench.workloads;

import static dev.runnext.samples.bench.workloads.Channels.CAPACITY;
import static dev.runnext.samples.bench.workloads.Channels.MESSAGE;
import static dev.runnext.samples.bench.workloads.Channels.MESSAGES;

import com.softwaremill.jox.Channel;
import dev.runnext.Chan;
import dev.runnext.Select;
import dev.runnext.samples.bench.workloads.Library.Receiver;
import dev.runnext.samples.bench.workloads.Library.Sender;
import dev.runnext.samples.support.Threads;
import java.util.List;
import java.util.concurrent.ThreadFactory;

/** The time per message of one consumer that selects over the channels of two producers. */
public final class Selects {
  private Selects() {}

  public static double overChans(ThreadFactory factory) throws Exception {
    Chan<Object> left = Chan.buffered(CAPACITY);
    Chan<Object> right = Chan.buffered(CAPACITY);
    Select select = new Select();
    select.receive(left);
    select.receive(right);
    return measure(factory, List.of(left::send, right::send), select::await);
  }

  public static double overJox(ThreadFactory factory) throws Exception {
    Channel<Object> left = Channel.newBufferedChannel(CAPACITY);
    Channel<Object> right = Channel.newBufferedChannel(CAPACITY);
    var fromLeft = left.receiveClause();
    var fromRight = right.receiveClause();
    return measure(
        factory,
        List.of(left::send, right::send),
        () -> com.softwaremill.jox.Select.select(fromLeft, fromRight));
  }

  private static double measure(ThreadFactory factory, List<Sender> producers, Receiver either)
      throws Exception {
    Threads.Body body =
        index -> {
          if (index < 2) {
            Sender producer = producers.get(index);
            for (int i = 0; i < MESSAGES / 2; i++) {
              producer.send(MESSAGE);
            }
            return;
          }
          for (int i = 0; i < MESSAGES; i++) {
            either.receive();
          }
        };
    return Batches.medianNanos(() -> Threads.start(factory, 3, body).join()) / MESSAGES;
  }
}
