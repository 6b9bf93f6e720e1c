package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.frames;
import static dev.runnext.tests.adoption.Threads.start;
import static dev.runnext.tests.adoption.Threads.unchecked;
import static dev.runnext.tests.adoption.Threads.unstarted;
import static dev.runnext.tests.harness.Goroutines.joinAll;

import dev.runnext.tests.harness.Action;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import javax.security.auth.Subject;

/** What a thread carries, and what its children inherit. */
final class Attributes {
  private Attributes() {}

  static void childrenInheritFromTheApplicationsThread(Notes notes) throws Exception {
    ClassLoader loader = new URLClassLoader("own", new URL[0], null);
    Action child = () -> describe(notes, Thread.currentThread());
    Action body =
        () -> {
          start("child", child).join();
          describe(notes, Thread.ofPlatform().name("built").unstarted(() -> {}));
          Thread.ofVirtual().name("virtual").start(unchecked(child)).join();
          describe(notes, Executors.defaultThreadFactory().newThread(() -> {}));
        };
    for (boolean daemon : new boolean[] {false, true}) {
      Thread parent = new Thread(new ThreadGroup("family"), unchecked(body), "parent");
      parent.setDaemon(daemon);
      parent.setPriority(3);
      parent.setContextClassLoader(loader);
      parent.start();
      parent.join();
    }
  }

  static void aLiveThreadCanBeChanged(Notes notes) throws Exception {
    Thread self = Thread.currentThread();
    self.setName("renamed");
    self.setPriority(8);
    notes.attempt("daemon", () -> self.setDaemon(true));
    notes.attempt("priority", () -> self.setPriority(11));
    notes.add("text", self.toString().replace("#" + self.threadId(), "#"));
    self.getThreadGroup().setMaxPriority(4);
    self.setPriority(9);
    describe(notes, self);
  }

  static void unnamedThreadsAreNumberedInTurn(Notes notes) throws Exception {
    Thread first = new Thread(() -> {});
    first.start();
    first.join();
    notes.add("step", number(new Thread(() -> {})) - number(first));
  }

  static void groupsListAndInterruptTheirThreads(Notes notes) throws Exception {
    ThreadGroup outer = new ThreadGroup("outer");
    ThreadGroup inner = new ThreadGroup(outer, "inner");
    Runnable sleep =
        unchecked(() -> {
          try {
            Thread.sleep(Long.MAX_VALUE);
          } catch (InterruptedException e) {
            notes.add("woken", e);
          }
        });
    List<Thread> threads = List.of(new Thread(outer, sleep, "a"), new Thread(inner, sleep, "b"));
    notes.add("before", outer.activeCount());
    threads.forEach(Thread::start);
    Thread[] found = new Thread[9];
    notes.add("counts", outer.activeCount(), inner.activeCount(), Thread.activeCount());
    notes.add("all", names(found, outer.enumerate(found)));
    notes.add("direct", names(found, outer.enumerate(found, false)));
    notes.add("own group", names(found, Thread.enumerate(found)));
    outer.interrupt();
    joinAll(threads);
    notes.add("after", outer.activeCount(), threads.getFirst().getThreadGroup());
  }

  static void allStackTracesHasEveryThreadOnceAndNoneOfTheAgents(Notes notes) {
    Map<Thread, StackTraceElement[]> stacks = Thread.getAllStackTraces();
    // Whether an idle pool worker or a lazy service of the JDK is alive depends on timing.
    Pattern passing = Pattern.compile("ForkJoinPool.*|pool-.*|process reaper.*");
    notes.add(
        "names",
        stacks.keySet().stream()
            .map(Thread::getName)
            .filter(passing.asMatchPredicate().negate())
            .sorted()
            .toList());
    notes.add("own stack", frames(stacks.get(Thread.currentThread())));
  }

  static void threadLocalsAreCopiedOnceAtConstruction(Notes notes) throws Exception {
    ThreadLocal<String> plain = ThreadLocal.withInitial(() -> Thread.currentThread().getName());
    InheritableThreadLocal<String> inherited =
        new InheritableThreadLocal<>() {
          @Override
          protected String childValue(String parent) {
            notes.add("copied by", Thread.currentThread().getName());
            return parent + "+";
          }
        };
    Action read = () -> notes.add("values", plain.get(), inherited.get());
    plain.set("parent's");
    inherited.set("early");
    Thread child =
        unstarted(
            "child",
            () -> {
              read.run();
              start("grandchild", read).join();
            });
    inherited.set("late");
    child.start();
    child.join();
    Thread.ofPlatform()
        .name("bare")
        .inheritInheritableThreadLocals(false)
        .start(unchecked(read))
        .join();
    Thread.ofVirtual().name("virtual").start(unchecked(read)).join();
    plain.remove();
    read.run();
  }

  static void anEndedThreadLetsGoOfItsLocals(Notes notes) throws Exception {
    ThreadLocal<Object> local = new ThreadLocal<>();
    AtomicReference<WeakReference<Object>> value = new AtomicReference<>();
    Thread thread =
        start(
            "holder",
            () -> {
              local.set(new Object());
              value.set(new WeakReference<>(local.get()));
            });
    thread.join();
    System.gc();
    notes.add("collected", value.get().refersTo(null), thread.getState());
    Reference.reachabilityFence(local);
  }

  static void scopedValuesStayWithTheirThread(Notes notes) throws Exception {
    ScopedValue<String> value = ScopedValue.newInstance();
    Action read = () -> notes.add("value", value.orElse("unbound"));
    Action inside =
        () -> {
          Thread.sleep(1);
          read.run();
          start("child", read).join();
          ScopedValue.where(value, "inner").run(unchecked(read));
          read.run();
        };
    ScopedValue.where(value, "outer").run(unchecked(inside));
    read.run();
  }

  /** On JDK 21 a child inherits it, with the access control context; on JDK 25 it does not. */
  static void aChildHasTheSubjectThatItWouldOnStock(Notes notes) throws Exception {
    Subject subject = new Subject();
    Action ask = () -> notes.add("inherited", Subject.current() == subject);
    Subject.callAs(subject, () -> start("child", ask)).join();
  }

  static void theJdkAsksAnOverriddenContextLoader(Notes notes) throws Exception {
    ClassLoader loader =
        new ClassLoader(null) {
          @Override
          public Enumeration<URL> getResources(String name) {
            notes.add("asked for", name);
            return Collections.emptyEnumeration();
          }
        };
    Thread thread =
        new Thread(() -> notes.add("found", ServiceLoader.load(Action.class).findFirst())) {
          @Override
          public ClassLoader getContextClassLoader() {
            return loader;
          }
        };
    thread.start();
    thread.join();
  }

  static void uncaughtHandlersRunOnTheLiveThread(Notes notes) throws Exception {
    ThreadLocal<String> local = new ThreadLocal<>();
    Thread.UncaughtExceptionHandler handler =
        (thread, failure) -> {
          notes.add("handled", thread == Thread.currentThread(), thread.getState(), local.get());
          notes.add("failure", failure, frames(failure.getStackTrace()));
        };
    ThreadGroup group =
        new ThreadGroup("handling") {
          @Override
          public void uncaughtException(Thread thread, Throwable failure) {
            notes.add("by the group");
            handler.uncaughtException(thread, failure);
          }
        };
    for (Thread.UncaughtExceptionHandler own : Arrays.asList(handler, null)) {
      Runnable failing =
          () -> {
            local.set("still set");
            throw new IllegalStateException("failed");
          };
      Thread thread = new Thread(group, failing);
      thread.setUncaughtExceptionHandler(own);
      thread.start();
      thread.join();
      notes.add("handler at the end", thread.getUncaughtExceptionHandler());
    }
  }

  private static void describe(Notes notes, Thread thread) {
    notes.add(
        thread.getName().replaceAll("\\d", ""),
        thread.isDaemon(),
        thread.getPriority(),
        thread.getThreadGroup().getName(),
        thread.getContextClassLoader().getName());
  }

  private static int number(Thread unnamed) {
    return Integer.parseInt(unnamed.getName().substring("Thread-".length()));
  }

  private static List<String> names(Thread[] threads, int count) {
    return Arrays.stream(threads, 0, count).map(Thread::getName).toList();
  }
}
