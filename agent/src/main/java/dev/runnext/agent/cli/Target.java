package dev.runnext.agent.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import dev.runnext.internal.diagnose.Protocol;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.zip.Inflater;
import java.util.zip.InflaterOutputStream;

/** A JVM that has the agent: the command line's end of the {@link Protocol}. */
final class Target {
  private final VirtualMachine jvm;

  private Target(VirtualMachine jvm) {
    this.jvm = jvm;
  }

  static Target attach(long pid) throws Failure {
    Jvms.checkSafeToAttach(pid);
    // A JVM that streams a reply holds up its safepoints for as long as the reader stalls.
    System.setProperty("jdk.attach.allowStreamingOutput", "false");
    VirtualMachine jvm;
    String version;
    try {
      jvm = VirtualMachine.attach(Long.toString(pid));
      version = jvm.getAgentProperties().getProperty(Protocol.PROPERTY);
    } catch (AttachNotSupportedException | IOException e) {
      throw new Failure("cannot attach to JVM " + pid + ": " + e.getMessage());
    }
    if (version == null) {
      throw new Failure(
          "JVM " + pid + " runs without the agent; start it with -javaagent:runnext-agent.jar");
    }
    if (!version.equals(Protocol.VERSION)) {
      throw new Failure("JVM " + pid + " has another version of the agent; use that one's jar");
    }
    return new Target(jvm);
  }

  /** Runs one of {@code diagnose.Commands}, and copies its output. Leaves {@code out} open. */
  void run(List<String> words, OutputStream out) throws IOException {
    String prefix = Protocol.PREFIX + UUID.randomUUID() + ":";
    StringBuilder start = new StringBuilder(prefix + Protocol.START);
    for (String word : words) {
      start.append(':');
      start.append(Base64.getUrlEncoder().withoutPadding().encodeToString(word.getBytes(UTF_8)));
    }
    Thread canceller = new Thread(() -> cancel(prefix));
    Runtime.getRuntime().addShutdownHook(canceller);
    Inflater inflater = new Inflater();
    InflaterOutputStream inflated = new InflaterOutputStream(out, inflater, 64 * 1024);
    for (byte[] reply = send(start.toString()); ; reply = send(prefix + Protocol.NEXT)) {
      inflated.write(reply, 1, reply.length - 1);
      if (reply[0] == Protocol.END) {
        break;
      }
    }
    inflated.finish();
    if (!inflater.finished()) {
      throw new Failure("lost JVM " + jvm.id() + " before the end of its output");
    }
    Runtime.getRuntime().removeShutdownHook(canceller);
  }

  /** After Ctrl-C or a failure, so that the target stops working for nobody. */
  private void cancel(String prefix) {
    try {
      send(prefix + Protocol.CANCEL);
    } catch (Failure e) {
      // The command, or its JVM, has ended already.
    }
  }

  private byte[] send(String request) throws Failure {
    byte[] reply;
    try (InputStream in = jcmd("Thread.dump_to_file " + request)) {
      // Not readAllBytes: this stream reports its end early when it is read at an offset.
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      in.transferTo(bytes);
      reply = bytes.toByteArray();
    } catch (IOException e) {
      throw new Failure("lost JVM " + jvm.id() + ": " + e.getMessage());
    }
    if (reply.length == 0) {
      throw new Failure("lost JVM " + jvm.id());
    }
    if (reply[0] != Protocol.MORE && reply[0] != Protocol.END) {
      // Without a status byte, it is the JVM's own report of an error.
      int from = reply[0] == Protocol.FAILED ? 1 : 0;
      String message = new String(reply, from, reply.length - from, UTF_8);
      throw new Failure("JVM " + jvm.id() + ": " + message);
    }
    return reply;
  }

  /** The jar's manifest exports this method's package. */
  private InputStream jcmd(String command) throws IOException {
    try {
      return (InputStream)
          jvm.getClass().getMethod("executeJCmd", String.class).invoke(jvm, command);
    } catch (InvocationTargetException e) {
      throw new IOException(e.getTargetException().getMessage(), e);
    } catch (ReflectiveOperationException e) {
      throw new IOException("run this command with java -jar, on a HotSpot JDK", e);
    }
  }
}
