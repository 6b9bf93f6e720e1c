package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.bench.workloads.Library.Pipe;
import dev.runnext.samples.support.Threads;

/** The time to pass one message through a channel. {@code channels.go} has the same sizes. */
public final class Channels {
  static final int CAPACITY = 128;
  static final int MESSAGES = 40_000;
  static final Object MESSAGE = new Object();

  private static final int PAIRS = 4;

  private Channels() {}

  public static Workload roundTrip(Library library) {
    return factory -> {
      Pipe ping = library.open(0);
      Pipe pong = library.open(0);
      Threads.start(
          factory,
          1,
          unused -> {
            for (Object ball = ping.out().receive(); ball != null; ball = ping.out().receive()) {
              pong.in().send(ball);
            }
          });
      return Switches.perOperation(() -> {
        ping.in().send(MESSAGE);
        pong.out().receive();
      });
    };
  }

  public static Workload sendAndReceive(Library library) {
    return unused -> {
      Pipe pipe = library.open(CAPACITY);
      return Switches.perOperation(() -> {
        pipe.in().send(MESSAGE);
        pipe.out().receive();
      });
    };
  }

  public static Workload producersAndConsumers(Library library) {
    return factory -> {
      Pipe pipe = library.open(CAPACITY);
      Threads.Body body =
          index -> {
            for (int i = 0; i < MESSAGES / PAIRS; i++) {
              if (index % 2 == 0) {
                pipe.in().send(MESSAGE);
              } else {
                pipe.out().receive();
              }
            }
          };
      return Batches.medianNanos(() -> Threads.start(factory, 2 * PAIRS, body).join()) / MESSAGES;
    };
  }
}
