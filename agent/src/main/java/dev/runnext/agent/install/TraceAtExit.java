package dev.runnext.agent.install;

import dev.runnext.internal.observe.Deferred;
import dev.runnext.internal.observe.Stderr;
import dev.runnext.internal.sched.Scheduler;
import dev.runnext.internal.sched.ServiceThreads;
import dev.runnext.internal.trace.Recorder;
import java.lang.reflect.InvocationTargetException;

/** The option trace: records from now on, and writes the file when the JVM exits. */
final class TraceAtExit implements Runnable {
  /** On the class path, where this module cannot link to it. */
  private static final String WRITER = "dev.runnext.agent.trace.TraceFile";

  private final Recorder recorder;
  private final String file;
  private final Stderr stderr;

  private TraceAtExit(Recorder recorder, String file, Stderr stderr) {
    this.recorder = recorder;
    this.file = file;
    this.stderr = stderr;
  }

  static void start(Scheduler scheduler, String file, Stderr stderr) {
    Deferred.define(Deferred.TRACE);
    Runnable writer = new TraceAtExit(Recorder.start(scheduler), file, stderr);
    Runtime.getRuntime().addShutdownHook(ServiceThreads.create("trace-writer", writer));
  }

  @Override
  public void run() {
    stderr.write("runnext: " + write(recorder.stop()) + System.lineSeparator());
  }

  private String write(long[] recording) {
    try {
      return String.valueOf(
          Class.forName(WRITER, true, ClassLoader.getSystemClassLoader())
              .getMethod("write", long[].class, String.class)
              .invoke(null, recording, file));
    } catch (InvocationTargetException e) {
      return String.valueOf(e.getTargetException().getMessage());
    } catch (ReflectiveOperationException e) {
      return "cannot write the trace: " + e;
    }
  }
}
