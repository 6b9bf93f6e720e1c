package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.start;
import static dev.runnext.tests.adoption.Threads.startMany;
import static dev.runnext.tests.adoption.Threads.unchecked;
import static dev.runnext.tests.adoption.Threads.unstarted;

import dev.runnext.tests.harness.Action;
import java.io.IOException;
import java.util.List;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A main class whose argument names the way in which the JVM ends. */
final class Endings {
  private Endings() {}

  enum Ending {
    ONLY_DAEMONS_REMAIN(() -> {
      Thread.ofPlatform().daemon().start(unchecked(() -> Thread.currentThread().join()));
      Thread.ofPlatform().daemon().start(Endings::spin);
      start("ends before main", () -> say("ran")).join();
    }),
    THREADS_OUTLIVE_MAIN_IN_TURN(() -> {
      Thread main = Thread.currentThread();
      after(
          main,
          () -> {
            say("main is " + main.getState() + " in " + main.getThreadGroup());
            after(Thread.currentThread(), () -> say("last"));
          });
    }),
    A_DAEMON_STARTS_THE_LAST_THREAD(() -> {
      Thread main = Thread.currentThread();
      CountDownLatch started = new CountDownLatch(1);
      Thread onTheOs = Thread.ofPlatform().stackSize(1 << 20).start(unchecked(started::await));
      Action relay =
          () -> {
            main.join();
            after(onTheOs, () -> say("last"));
            started.countDown();
          };
      Thread.ofPlatform().daemon().start(unchecked(relay));
    }),
    MAIN_THROWS_AND_A_THREAD_GOES_ON(() -> {
      after(Thread.currentThread(), () -> say("last"));
      Thread.currentThread().setName("renamed");
      throw new IOException("failed", new IllegalStateException("cause"));
    }),
    MAINS_HANDLER_SEES_ITS_STATE(() -> {
      ThreadLocal<String> local = new ThreadLocal<>();
      local.set("still set");
      Thread main = Thread.currentThread();
      main.setUncaughtExceptionHandler((thread, failure) -> {
        say(List.of(thread == main, Thread.interrupted(), local.get(), failure));
        throw new IllegalArgumentException();
      });
      main.interrupt();
      throw new IllegalStateException();
    }),
    OTHER_THREADS_AND_THEIR_HANDLERS_THROW(() -> {
      start("failing", () -> List.of().getFirst()).join();
      Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> List.of().getFirst());
      start("failing twice", () -> List.of().getFirst()).join();
    }),
    A_THREAD_EXITS_WHILE_MAIN_WAITS(() -> start("exiting", () -> System.exit(3)).join()),
    A_THREAD_EXITS_AFTER_MAIN_THREW(() -> {
      after(Thread.currentThread(), () -> System.exit(4));
      throw new IllegalStateException();
    }),
    MAIN_EXITS_AND_A_HOOK_STOPS_A_BUSY_POOL(() -> {
      startMany(4, Endings::spin);
      ExecutorService pool = Executors.newSingleThreadExecutor();
      pool.execute(() -> say("ran"));
      Action stop =
          () -> {
            say(pool.submit(() -> "still serving").get());
            pool.close();
            start("from a hook", () -> say("started late")).join();
          };
      Runtime.getRuntime().addShutdownHook(unstarted("stopper", stop));
      System.exit(5);
    }),
    A_SIGNAL_RUNS_THE_HOOKS(() -> {
      long pid = ProcessHandle.current().pid();
      new ProcessBuilder("sh", "-c", "kill -TERM " + pid).start();
      Thread.currentThread().join();
    }),
    A_TIMER_KEEPS_THE_JVM_UNTIL_CANCELLED(() -> {
      Timer timer = new Timer();
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {
              say(Thread.currentThread().getName());
              timer.cancel();
            }
          },
          50);
    });

    private final Action main;

    Ending(Action main) {
      this.main = main;
    }
  }

  public static void main(String[] args) throws Exception {

    Runtime.getRuntime().addShutdownHook(unstarted("hook", () -> System.err.println("hook")));
    Ending.valueOf(args[0]).main.run();
  }

  /** The pause gives a JVM that wrongly exits the time to do so. */
  private static void after(Thread earlier, Action action) {
    Action body =
        () -> {
          earlier.join();
          Thread.sleep(30);
          action.run();
        };
    Thread.ofPlatform().name("later").daemon(false).start(unchecked(body));
  }

  private static void spin() {
    while (true) {
      Thread.onSpinWait();
    }
  }

  private static void say(Object text) {
    System.out.println(text);
  }
}
