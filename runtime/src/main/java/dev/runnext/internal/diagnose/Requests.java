package dev.runnext.internal.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.runnext.internal.sched.Scheduler;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;

/** The agent's end of the {@link Protocol}. Each command has an OS thread, and so needs no P. */
public final class Requests {
  private static final Map<String, Reply> OPEN = new ConcurrentHashMap<>();

  private Requests() {}

  public static byte[] answer(String request, Scheduler scheduler) {
    List<String> parts = Arrays.asList(request.split(":", -1));
    if (parts.size() < 3) {
      return Reply.failure("malformed request");
    }
    String id = parts.get(1);
    if (parts.get(2).equals(Protocol.START)) {
      start(id, parts.subList(3, parts.size()), scheduler);
    }
    Reply reply = OPEN.get(id);
    if (reply == null) {
      return Reply.failure("the output went unread for too long");
    }
    return parts.get(2).equals(Protocol.CANCEL) ? reply.cancel() : reply.next();
  }

  private static void start(String id, List<String> words, Scheduler scheduler) {
    Reply reply =
        new Reply(output -> {
          try {
            output.handOver(run(words, scheduler, output));
          } finally {
            OPEN.remove(id);
          }
        });
    OPEN.put(id, reply);
    reply.writer.start();
  }

  /** Returns the last reply. The output is deflated because the client reads 128 bytes a call. */
  private static byte[] run(List<String> words, Scheduler scheduler, Reply reply) {
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try {
      OutputStream out = new DeflaterOutputStream(reply, deflater, 8192);
      Commands.run(words.stream().map(Requests::decode).toList(), scheduler, out);
      out.close();
      return reply.rest();
    } catch (IOException e) {
      return Reply.failure(String.valueOf(e.getMessage()));
    } catch (InterruptedException | RuntimeException | Error e) {
      return Reply.failure(e.toString());
    } finally {
      deflater.end();
    }
  }

  private static String decode(String word) {
    return new String(Base64.getUrlDecoder().decode(word), UTF_8);
  }
}
