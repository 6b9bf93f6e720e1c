package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.start;
import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.awaitParked;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.Serializable;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Every way to ask for the current thread gives the application's own object. */
final class Identity {
  private Identity() {}

  private interface Serial extends Supplier<Thread>, Serializable {}

  /** Defined again as a hidden class, and by a loader of its own. */
  public static final class Asker implements Supplier<Thread> {
    @Override
    public Thread get() {
      return Thread.currentThread();
    }
  }

  static void byCall(Notes notes) throws Exception {
    ask(notes, () -> Thread.currentThread());
  }

  static void byMethodReference(Notes notes) throws Exception {
    ask(notes, Thread::currentThread);
    ask(notes, ForkJoinWorkerThread::currentThread);
  }

  static void bySerialisedMethodReference(Notes notes) throws Exception {
    Serial reference = Thread::currentThread;
    ask(notes, reference::get);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(reference);
    }
    notes.add("form", Arrays.hashCode(bytes.toByteArray()));
    Object copy = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    ask(notes, ((Serial) copy)::get);
  }

  static void byReflection(Notes notes) throws Exception {
    Method method = Thread.class.getMethod("currentThread");
    notes.add("method", method);
    ask(notes, () -> method.invoke(null));
    ask(notes, () -> ForkJoinWorkerThread.class.getMethod("currentThread").invoke(null));
  }

  static void byMethodHandle(Notes notes) throws Exception {
    MethodType type = MethodType.methodType(Thread.class);
    for (MethodHandle handle :
        List.of(
            MethodHandles.lookup().findStatic(Thread.class, "currentThread", type),
            MethodHandles.publicLookup().findStatic(Thread.class, "currentThread", type),
            MethodHandles.lookup().unreflect(Thread.class.getMethod("currentThread")))) {
      ask(notes, MethodHandleProxies.asInterfaceInstance(Callable.class, handle));
    }
  }

  static void inAHiddenClass(Notes notes) throws Exception {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    ask(notes, asker(lookup.defineHiddenClass(askerBytes(), true).lookupClass()));
    ask(notes, asker(lookup.defineHiddenClassWithClassData(askerBytes(), "", true).lookupClass()));
  }

  static void inAClassOfAnIsolatedLoader(Notes notes) throws Exception {
    URL[] path = {Asker.class.getProtectionDomain().getCodeSource().getLocation()};
    try (URLClassLoader loader = new URLClassLoader(path, null)) {
      ask(notes, asker(loader.loadClass(Asker.class.getName())));
    }
  }

  static void inASubclassOfThread(Notes notes) throws Exception {
    class Own extends Thread {
      @Override
      public void run() {
        Supplier<Thread> reference = Own::currentThread;
        notes.add("itself", currentThread() == this, reference.get() == this, isVirtual());
      }
    }
    Thread thread = new Own();
    thread.start();
    thread.join();
  }

  static void inAPoolsCallbacks(Notes notes) {
    try (ExecutorService pool =
        new ThreadPoolExecutor(1, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>()) {
          @Override
          protected void beforeExecute(Thread worker, Runnable task) {
            notes.add("worker", worker == Thread.currentThread(), worker.isDaemon());
          }
        }) {
      pool.execute(() -> notes.add("virtual", Thread.currentThread().isVirtual()));
    }
  }

  static void inAForkJoinPool(Notes notes) throws Exception {
    try (ForkJoinPool pool = new ForkJoinPool(3)) {
      CompletableFuture.runAsync(
              () -> {
                notes.add("pool", ForkJoinTask.inForkJoinPool(), ForkJoinTask.getPool() == pool);
                notes.add(
                    "a stream stays in it",
                    IntStream.range(0, 1000)
                        .parallel()
                        .allMatch(i -> ForkJoinTask.getPool() == pool));
              },
              pool)
          .get();
    }
  }

  static void inALogRecord(Notes notes) {
    var entry = new java.util.logging.LogRecord(java.util.logging.Level.INFO, "");
    notes.add("id", entry.getLongThreadID() == Thread.currentThread().threadId());
  }

  static void asAConfinedArenasOwner(Notes notes) throws Exception {
    Arena arena = Arena.ofConfined();
    MemorySegment segment = arena.allocate(8);
    Thread.sleep(1);
    segment.set(ValueLayout.JAVA_LONG, 0, 7);
    notes.add("own", segment.isAccessibleBy(Thread.currentThread()), segment.asByteBuffer().get());
    start(
            "other",
            () -> {
              notes.add("other", segment.isAccessibleBy(Thread.currentThread()));
              notes.attempt("read", () -> segment.get(ValueLayout.JAVA_LONG, 0));
              notes.attempt("close", arena::close);
            })
        .join();
    notes.attempt("close by the owner", arena::close);
  }

  static void asALocksOwnerAndInItsQueue(Notes notes) throws Exception {
    class Open extends ReentrantLock {
      void describe(Thread waiter, Condition condition) {
        notes.add("owner", getOwner() == Thread.currentThread(), toString().split("\\[")[1]);
        notes.add("queued", hasQueuedThread(waiter), getQueuedThreads().contains(waiter));
        notes.add("waiting", getWaitingThreads(condition).contains(waiter));
        notes.add("blocker", LockSupport.getBlocker(waiter).getClass());
      }
    }
    Open lock = new Open();
    Condition condition = lock.newCondition();
    lock.lock();
    Thread waiter =
        start(
            "waiter",
            () -> {
              lock.lock();
              condition.await();
              lock.unlock();
            });
    awaitParked(waiter);
    lock.describe(waiter, condition);
    lock.unlock();
    await(() -> LockSupport.getBlocker(waiter) == condition);
    lock.lock();
    lock.describe(waiter, condition);
    condition.signal();
    lock.unlock();
    waiter.join();
    notes.add("blocker at the end", LockSupport.getBlocker(waiter));
  }

  static void asTheEndsOfAPipedStream(Notes notes) throws Exception {
    PipedInputStream in = new PipedInputStream();
    PipedOutputStream out = new PipedOutputStream(in);
    start("writer", () -> out.write(7)).join();
    notes.add("read", in.read());
    notes.attempt("read from a dead writer", in::read);
    PipedReader reader = new PipedReader();
    PipedWriter writer = new PipedWriter(reader);
    writer.write('x');
    start("reader", reader::read).join();
    notes.attempt("write to a dead reader", () -> writer.write('y'));
  }

  private static void ask(Notes notes, Callable<?> question) throws Exception {
    FutureTask<?> answer = new FutureTask<>(question);
    Thread thread = new Thread(answer);
    thread.start();
    notes.add("is the thread", answer.get() == thread);
    thread.join();
  }

  private static Callable<?> asker(Class<?> type) throws ReflectiveOperationException {
    return ((Supplier<?>) type.getConstructor().newInstance())::get;
  }

  private static byte[] askerBytes() throws IOException {
    try (InputStream in = Asker.class.getResourceAsStream("Identity$Asker.class")) {
      return in.readAllBytes();
    }
  }
}
