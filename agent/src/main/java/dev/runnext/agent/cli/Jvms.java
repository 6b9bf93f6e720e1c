package dev.runnext.agent.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.VirtualMachineDescriptor;
import dev.runnext.agent.options.Text;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Finds JVMs without touching them. Attaching sends SIGQUIT, which ends most other processes. */
final class Jvms {
  private static final int SIGQUIT_BIT = 1 << 2;

  private Jvms() {}

  static void list(PrintStream out) throws Failure {
    String self = Long.toString(ProcessHandle.current().pid());
    List<VirtualMachineDescriptor> others =
        VirtualMachine.list().stream()
            .filter(jvm -> !jvm.id().equals(self))
            .sorted(Comparator.comparingLong(jvm -> Long.parseLong(jvm.id())))
            .toList();
    if (others.isEmpty()) {
      throw new Failure("no PID was given, and this user has no other JVM running");
    }
    out.println("Give the PID of one of these JVMs:");
    others.forEach(jvm -> out.printf("%8s  %s%n", jvm.id(), Text.quote(jvm.displayName())));
  }

  static void checkSafeToAttach(long pid) throws Failure {
    if (ProcessHandle.of(pid).isEmpty()) {
      throw new Failure("there is no process " + pid + "; leave the PID out to list the JVMs");
    }
    Path process = Path.of("/proc", Long.toString(pid));
    try {
      boolean onLinux = Files.exists(process.resolve("maps"));
      if (!(onLinux ? hasJvmLoaded(process) : isListed(pid))) {
        throw new Failure("process " + pid + " is not a JVM; leave the PID out to list the JVMs");
      }
      if (onLinux) {
        checkStatus(pid, process);
      }
    } catch (Failure e) {
      throw e;
    } catch (IOException e) {
      throw new Failure("cannot inspect process " + pid + "; run this as the user who owns it");
    }
  }

  private static boolean isListed(long pid) {
    return VirtualMachine.list().stream().anyMatch(jvm -> jvm.id().equals(Long.toString(pid)));
  }

  /** The JDK's list misses a JVM without performance data, and can keep a PID that was reused. */
  private static boolean hasJvmLoaded(Path process) throws IOException {
    try (Stream<String> mappings = Files.lines(process.resolve("maps"), ISO_8859_1)) {
      return mappings.anyMatch(line -> line.contains("/libjvm.so"));
    }
  }

  private static void checkStatus(long pid, Path process) throws IOException {
    List<String> status = Files.readAllLines(process.resolve("status"), ISO_8859_1);
    String owner = lastWord(status, "Tgid:", Long.toString(pid));
    if (!owner.equals(Long.toString(pid))) {
      throw new Failure(pid + " is a thread of process " + owner + "; give that PID");
    }
    // With -Xrs a JVM does not catch the signal, but listens from the start.
    String socket = "root/tmp/.java_pid" + lastWord(status, "NSpid:", owner);
    long caught = Long.parseUnsignedLong(lastWord(status, "SigCgt:", "f"), 16);
    if ((caught & SIGQUIT_BIT) == 0 && !Files.exists(process.resolve(socket))) {
      throw new Failure("JVM " + pid + " is still starting, or does not accept tools");
    }
  }

  private static String lastWord(List<String> status, String key, String ifAbsent) {
    return status.stream()
        .filter(line -> line.startsWith(key))
        .map(line -> line.strip().replaceFirst(".*\\s", ""))
        .findFirst()
        .orElse(ifAbsent);
  }
}
