package dev.runnext.agent.cli;

import dev.runnext.agent.trace.TraceFile;
import dev.runnext.internal.diagnose.Report;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The commands that look into a running JVM. */
final class Diagnostics {
  private static final long TRACE_MILLIS = 5000;

  private Diagnostics() {}

  static void dump(Arguments arguments, PrintStream out) throws IOException {
    print(List.of("dump", Boolean.toString(arguments.flag("--group"))), arguments, out);
  }

  static void report(Arguments arguments, PrintStream out) throws IOException {
    long window = arguments.millis("--seconds", 2000);
    long leakAfter = arguments.millis("--leak-after", Report.LEAK_SECONDS * 1000);
    print(List.of("report", Long.toString(window), Long.toString(leakAfter)), arguments, out);
  }

  static void trace(Arguments arguments, PrintStream out) throws IOException {
    long millis = arguments.millis("--seconds", TRACE_MILLIS);
    String file = Objects.requireNonNullElse(arguments.value("--out"), "trace.html");
    Target target = choose(arguments, out);
    if (target != null) {
      TraceFile.check(file);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      target.run(List.of("trace", Long.toString(millis)), bytes);
      long[] recording = new long[bytes.size() / Long.BYTES];
      ByteBuffer.wrap(bytes.toByteArray()).asLongBuffer().get(recording);
      out.println(TraceFile.write(recording, file));
    }
  }

  /** Call after taking the options. With no PID it lists the JVMs, and returns null. */
  static @Nullable Target choose(Arguments arguments, PrintStream out) throws Failure {
    OptionalLong pid = arguments.pid();
    if (ModuleLayer.boot().findModule("jdk.attach").isEmpty()) {
      throw new Failure("this java lacks the module jdk.attach; run the command with a JDK's java");
    }
    if (pid.isEmpty()) {
      Jvms.list(out);
      return null;
    }
    return Target.attach(pid.getAsLong());
  }

  private static void print(List<String> words, Arguments arguments, PrintStream out)
      throws IOException {
    Target target = choose(arguments, out);
    if (target != null) {
      target.run(words, failingWith(out));
    }
  }

  /** A PrintStream hides its errors, and a dump into a closed pipe or a full disk should stop. */
  private static OutputStream failingWith(PrintStream out) {
    return new OutputStream() {
      @Override
      public void write(int b) throws Failure {
        write(new byte[] {(byte) b}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) throws Failure {
        out.write(bytes, offset, length);
        if (out.checkError()) {
          throw new Failure("cannot write to stdout");
        }
      }
    };
  }
}
