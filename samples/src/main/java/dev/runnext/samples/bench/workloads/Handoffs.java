package dev.runnext.samples.bench.workloads;

import dev.runnext.samples.support.Threads;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** The time to pass something to another thread and to get it back. */
public final class Handoffs {
  private static final int TRIPS = 2000;
  private static final Object BALL = new Object();

  private interface Receiver {
    Object receive(BlockingQueue<Object> queue) throws Exception;
  }

  private Handoffs() {}

  public static double arrayQueue(ThreadFactory factory) throws Exception {
    return overQueues(factory, () -> new ArrayBlockingQueue<>(1), BlockingQueue::take);
  }

  /** Every wait sets a time-out and cancels it. */
  public static double timedQueue(ThreadFactory factory) throws Exception {
    return overQueues(factory, LinkedBlockingQueue::new, Handoffs::pollWithTimeOut);
  }

  public static double synchronousQueue(ThreadFactory factory) throws Exception {
    return overQueues(factory, SynchronousQueue::new, BlockingQueue::take);
  }

  public static double pool(ThreadFactory factory) throws Exception {
    try (ExecutorService pool = Executors.newFixedThreadPool(2, factory)) {
      return Switches.perOperation(() -> pool.submit(() -> BALL).get());
    }
  }

  public static double waitAndNotify(ThreadFactory factory) throws Exception {
    Turns turns = new Turns();
    return perTrip(factory, turns::take);
  }

  private static double overQueues(
      ThreadFactory factory, Supplier<BlockingQueue<Object>> queues, Receiver receiver)
      throws Exception {
    BlockingQueue<Object> there = queues.get();
    BlockingQueue<Object> back = queues.get();
    return perTrip(
        factory,
        player -> {
          if (player == 0) {
            there.put(BALL);
            receiver.receive(back);
          } else {
            back.put(receiver.receive(there));
          }
        });
  }

  private static double perTrip(ThreadFactory factory, Threads.Body trip) throws Exception {
    Threads.Body game =
        player -> {
          for (int i = 0; i < TRIPS; i++) {
            trip.run(player);
          }
        };
    return Batches.medianNanos(() -> Threads.start(factory, 2, game).join()) / TRIPS;
  }

  private static Object pollWithTimeOut(BlockingQueue<Object> queue) throws Exception {
    Object ball = queue.poll(1, TimeUnit.MINUTES);
    if (ball == null) {
      throw new TimeoutException("the other thread never answered");
    }
    return ball;
  }

  private static final class Turns {
    private int next;

    synchronized void take(int player) throws InterruptedException {
      while (next != player) {
        wait();
      }
      next = 1 - player;
      notify();
    }
  }
}
