package dev.runnext.internal.diagnose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;

import dev.runnext.internal.sched.ServiceThreads;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.SynchronousQueue;
import java.util.function.Consumer;

/** A command's output, handed to the client a chunk at a time. Its own thread writes it. */
final class Reply extends OutputStream {
  private static final int CHUNK_BYTES = 64 * 1024;

  /** The longest that a request holds up other tools. */
  private static final long POLL_MILLIS = 100;

  /** Long enough for someone who reads through a pager. */
  private static final long ABANDONED_MINUTES = 10;

  final Thread writer;
  private final SynchronousQueue<byte[]> chunks = new SynchronousQueue<>();
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private volatile boolean abandoned;

  Reply(Consumer<Reply> command) {
    writer = ServiceThreads.create("command", () -> command.accept(this));
  }

  static byte[] failure(String message) {
    return withStatus(Protocol.FAILED, message.getBytes(UTF_8));
  }

  @Override
  public void write(int b) throws IOException {
    write(new byte[] {(byte) b}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    pending.write(bytes, offset, length);
    if (pending.size() >= CHUNK_BYTES && !handOver(drain(Protocol.MORE))) {
      throw new IOException("nobody reads the output");
    }
  }

  byte[] rest() {
    return drain(Protocol.END);
  }

  /** Returns whether the client took it. */
  boolean handOver(byte[] chunk) {
    try {
      abandoned = abandoned || !chunks.offer(chunk, ABANDONED_MINUTES, MINUTES);
    } catch (InterruptedException e) {
      abandoned = true;
    }
    return !abandoned;
  }

  /** For the client. */
  byte[] next() {
    try {
      byte[] chunk = chunks.poll(POLL_MILLIS, MILLISECONDS);
      return chunk != null ? chunk : new byte[] {Protocol.MORE};
    } catch (InterruptedException e) {
      return failure("interrupted");
    }
  }

  /** For the client. The interrupt also ends a command that is waiting out its window. */
  byte[] cancel() {
    abandoned = true;
    writer.interrupt();
    return new byte[] {Protocol.END};
  }

  private byte[] drain(byte status) {
    byte[] chunk = withStatus(status, pending.toByteArray());
    pending.reset();
    return chunk;
  }

  private static byte[] withStatus(byte status, byte[] payload) {
    byte[] chunk = new byte[payload.length + 1];
    chunk[0] = status;
    System.arraycopy(payload, 0, chunk, 1, payload.length);
    return chunk;
  }
}
