package dev.runnext.tests.harness;

import static dev.runnext.tests.harness.Goroutines.spinFor;

import dev.runnext.Chan;
import dev.runnext.Go;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;

/** A little of everything that the scheduler handles, all at once. Each job checks its result. */
public final class MixedWork {
  private static final int TURNS = 50;

  private final Random random;

  private interface Job {
    boolean isRight(MixedWork work) throws Exception;
  }

  private static final List<Job> JOBS =
      List.of(
          MixedWork::sort,
          MixedWork::hog,
          MixedWork::contend,
          MixedWork::waitAndNotify,
          MixedWork::timeOut,
          MixedWork::interrupt,
          MixedWork::echo,
          MixedWork::copyFile,
          MixedWork::pool,
          MixedWork::channel,
          MixedWork::lockThread);

  private MixedWork(long seed) {
    random = new Random(seed);
  }

  /** Runs every job twice, on random kinds of thread. Throws if a result is wrong. */
  public static void round(long seed) throws Exception {
    MixedWork work = new MixedWork(seed);
    List<Future<Boolean>> results = new ArrayList<>();
    for (int i = 0; i < 2 * JOBS.size(); i++) {
      Job job = JOBS.get(i % JOBS.size());
      results.add(work.start(() -> job.isRight(work)));
    }
    for (int i = 0; i < results.size(); i++) {
      if (!results.get(i).get()) {
        throw new AssertionError("job " + i % JOBS.size() + " is wrong with seed " + seed);
      }
    }
  }

  private Thread.Builder anyKind() {
    return random.nextBoolean() ? Thread.ofVirtual() : Thread.ofPlatform();
  }

  private <T> Future<T> start(Callable<T> body) {
    FutureTask<T> task = new FutureTask<>(body);
    anyKind().start(task);
    return task;
  }

  /** Runs the body on two threads, as player 0 and player 1. */
  private void play(Player body) throws Exception {
    Future<?> other =
        start(() -> {
          body.play(1);
          return null;
        });
    body.play(0);
    other.get();
  }

  private interface Player {
    void play(int player) throws Exception;
  }

  private boolean sort() {
    int[] sorted = random.ints(500).parallel().sorted().toArray();
    return IntStream.range(1, sorted.length).allMatch(i -> sorted[i - 1] <= sorted[i]);
  }

  private boolean hog() {
    Thread self = Thread.currentThread();
    spinFor(Duration.ofMillis(random.nextInt(15)));
    return self == Thread.currentThread();
  }

  private boolean contend() throws Exception {
    ReentrantLock lock = new ReentrantLock();
    int[] counts = new int[2];
    play(unused -> {
      for (int i = 0; i < TURNS; i++) {
        synchronized (counts) {
          counts[0] = slowIncrement(counts[0]);
        }
        lock.lock();
        counts[1] = slowIncrement(counts[1]);
        lock.unlock();
      }
    });
    return Arrays.equals(counts, new int[] {2 * TURNS, 2 * TURNS});
  }

  private static int slowIncrement(int value) {
    Thread.yield();
    return value + 1;
  }

  private boolean waitAndNotify() throws Exception {
    int[] turn = new int[1];
    play(player -> {
      for (int i = 0; i < TURNS; i++) {
        synchronized (turn) {
          while (turn[0] % 2 != player) {
            turn.wait(player); // one waits with a time-out, and one without
          }
          turn[0]++;
          turn.notify();
        }
      }
    });
    return turn[0] == 2 * TURNS;
  }

  private boolean timeOut() throws Exception {
    long start = System.nanoTime();
    long nanos = random.nextInt(3_000_000);
    return new SynchronousQueue<>().poll(nanos, TimeUnit.NANOSECONDS) == null
        && System.nanoTime() - start >= nanos;
  }

  private boolean interrupt() throws Exception {
    FutureTask<Boolean> sleeper =
        new FutureTask<>(() -> {
          try {
            return new CountDownLatch(1).await(1, TimeUnit.DAYS);
          } catch (InterruptedException e) {
            return !Thread.currentThread().isInterrupted();
          }
        });
    anyKind().start(sleeper).interrupt();
    return sleeper.get();
  }

  private boolean echo() throws Exception {
    try (ServerSocket listener = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        Socket client = new Socket(listener.getInetAddress(), listener.getLocalPort());
        Socket server = listener.accept()) {
      server.setSoLinger(true, 0); // or a long run would use up the ports
      Future<Long> echoed =
          start(() -> server.getInputStream().transferTo(server.getOutputStream()));
      InputStream in = client.getInputStream();
      boolean right = true;
      for (int i = 0; i < TURNS; i++) {
        client.getOutputStream().write(i);
        right &= in.read() == i;
      }
      client.shutdownOutput();
      return right & echoed.get() == TURNS;
    }
  }

  private boolean copyFile() throws Exception {
    byte[] bytes = new byte[random.nextInt(50_000)];
    random.nextBytes(bytes);
    Path file = Files.write(Files.createTempFile(Path.of("."), "mixed", null), bytes);
    try {
      return Arrays.equals(Files.readAllBytes(file), bytes);
    } finally {
      Files.delete(file);
    }
  }

  private boolean pool() throws Exception {
    try (ExecutorService pool = Executors.newFixedThreadPool(3, anyKind().factory())) {
      int sum = 0;
      for (int i = 0; i < TURNS; i++) {
        sum += pool.submit(() -> 1).get();
      }
      return sum == TURNS;
    }
  }

  private boolean channel() throws Exception {
    Chan<Integer> chan = Chan.buffered(random.nextInt(3));
    int[] inOrder = new int[1];
    play(player -> {
      for (int i = 0; i < TURNS; i++) {
        if (player == 0) {
          chan.send(i);
        } else if (chan.receive() == i) {
          inOrder[0]++;
        }
      }
    });
    return inOrder[0] == TURNS;
  }

  /** Half of them end while locked, which ends their M. */
  private boolean lockThread() throws Exception {
    ThreadLocal<Object> local = ThreadLocal.withInitial(Object::new);
    Object before = local.get();
    Go.lockOSThread();
    Thread.sleep(1);
    if (random.nextBoolean()) {
      Go.unlockOSThread();
    }
    return local.get() == before;
  }
}
