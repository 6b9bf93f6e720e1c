package dev.runnext.tests.netpoll;

import static dev.runnext.tests.harness.Goroutines.await;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.isParked;

import dev.runnext.tests.harness.Jdk;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** The parts that the network scenarios share. A scenario reports how each call ended, as text. */
final class Waits {
  static final InetSocketAddress ANY_PORT =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  private Waits() {}

  /** Two connected channels on the loopback interface. */
  record Connection(SocketChannel near, SocketChannel far) implements Closeable {
    static Connection open() throws IOException {
      try (ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT)) {
        return new Connection(SocketChannel.open(server.getLocalAddress()), server.accept());
      }
    }

    @Override
    public void close() throws IOException {
      near.close();
      far.close();
    }
  }

  /** On JDK 21 a selector blocks its carrier in the kernel, and the thread stays runnable. */
  private static boolean isInSelect(Thread thread) {
    if (!Jdk.MONITORS_PIN) {
      return false;
    }
    StackTraceElement[] stack = thread.getStackTrace();
    return stack.length > 0 && stack[0].getClassName().equals("sun.nio.ch.EPoll");
  }

  /** Something done to a goroutine, or to its descriptor, once it waits. */
  interface Event {
    void happen(Thread waiter) throws Exception;
  }

  /** Parks a goroutine in the call, lets the event happen, and returns how the call ended. */
  static String endedBy(Callable<?> call, Event event) throws Exception {
    FutureTask<String> ending = new FutureTask<>(() -> ending(call));
    Thread waiter = Thread.startVirtualThread(ending);
    await(() -> isParked(waiter) || isInSelect(waiter));
    event.happen(waiter);
    return ending.get();
  }

  static String ending(Callable<?> call) {
    String result;
    try {
      result = String.valueOf(call.call());
    } catch (Exception e) {
      result = e.getClass().getSimpleName();
    }
    return Thread.interrupted() ? result + ", interrupted" : result;
  }

  static int readByte(ReadableByteChannel channel) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(1);
    return channel.read(buffer) < 0 ? -1 : buffer.get(0);
  }

  static void writeByte(WritableByteChannel channel, int value) throws IOException {
    channel.write(ByteBuffer.wrap(new byte[] {(byte) value}));
  }

  /** Blocks once the kernel's buffers are full. A close may find it in a write or between two. */
  static String writeForEver(WritableByteChannel channel) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
    try {
      while (true) {
        channel.write(buffer.clear());
      }
    } catch (ClosedChannelException e) {
      return "closed";
    }
  }

  static boolean carriesALargeWrite(WritableByteChannel from, ReadableByteChannel to)
      throws Exception {
    return carries(from, from::write, to);
  }

  /** Not through the JDK's adapter to a channel, whose monitor can hang the stock JDK 21. */
  static boolean carriesALargeWrite(Socket from, ReadableByteChannel to) throws Exception {
    return carries(
        from, all -> from.getOutputStream().write(all.position(all.limit()).array()), to);
  }

  private interface Write {
    void some(ByteBuffer source) throws IOException;
  }

  /** Whether 16 MB, far more than the kernel buffers, arrive as they were sent. */
  private static boolean carries(Closeable from, Write write, ReadableByteChannel to)
      throws Exception {
    byte[] sent = new byte[16 << 20];
    new Random(1).nextBytes(sent);
    go(() -> {
      try (from) {
        ByteBuffer buffer = ByteBuffer.wrap(sent);
        while (buffer.hasRemaining()) {
          write.some(buffer);
        }
      }
    });
    // Not through a stream, whose monitor can hang the stock JDK 21 with the writer still queued.
    ByteBuffer received = ByteBuffer.allocate(sent.length + 1);
    int count = 0;
    while (count >= 0 && received.hasRemaining()) {
      count = to.read(received);
    }
    return received.flip().equals(ByteBuffer.wrap(sent));
  }
}
