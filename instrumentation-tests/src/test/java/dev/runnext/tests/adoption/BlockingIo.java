package dev.runnext.tests.adoption;

import static dev.runnext.tests.adoption.Threads.awaitFrame;
import static dev.runnext.tests.adoption.Threads.start;

import dev.runnext.tests.harness.Action;
import java.io.RandomAccessFile;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.Channel;
import java.nio.channels.DatagramChannel;
import java.nio.channels.FileChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What interrupts and closing do to a thread that waits for I/O, and how that thread looks. */
final class BlockingIo {
  private BlockingIo() {}

  static void anInterruptLeavesASocketReadAlone(Notes notes) throws Exception {
    for (int timeOut : new int[] {0, 3_600_000}) {
      try (Connection connection = Connection.open()) {
        connection.near().setSoTimeout(timeOut);
        outlastInterrupt(notes, "SocketInputStream.read", connection::read, connection::send);
        notes.add("closed", connection.near().isClosed());
      }
    }
  }

  static void anInterruptLeavesASocketWriteAlone(Notes notes) throws Exception {
    byte[] bytes = new byte[16 << 20];
    try (Connection connection = Connection.open()) {
      outlastInterrupt(
          notes,
          "SocketOutputStream.write",
          () -> connection.near().getOutputStream().write(bytes),
          () -> connection.far().getInputStream().skipNBytes(bytes.length));
    }
  }

  static void anInterruptLeavesAnAcceptAlone(Notes notes) throws Exception {
    try (ServerSocket server = Connection.listen();
        Socket client = new Socket()) {
      outlastInterrupt(
          notes,
          "ServerSocket.accept",
          () -> server.accept().close(),
          () -> client.connect(server.getLocalSocketAddress()));
    }
  }

  static void anInterruptLeavesADatagramSocketAlone(Notes notes) throws Exception {
    for (int timeOut : new int[] {0, 3_600_000}) {
      try (DatagramSocket socket = new DatagramSocket(Connection.ANY_PORT);
          DatagramSocket sender = new DatagramSocket(Connection.ANY_PORT)) {
        socket.setSoTimeout(timeOut);
        outlastInterrupt(
            notes,
            "DatagramSocket.receive",
            () -> socket.receive(new DatagramPacket(new byte[1], 1)),
            () -> sender.send(new DatagramPacket(new byte[1], 1, socket.getLocalSocketAddress())));
      }
    }
  }

  static void anInterruptedThreadConnectsReadsAndTimesOut(Notes notes) throws Exception {
    Thread.currentThread().interrupt();
    try (Connection connection = Connection.open()) {
      notes.add("read", connection.readLateByte());
      connection.near().setSoTimeout(10);
      notes.attemptAndClear("timed read", connection::read);
      notes.add("closed", connection.near().isClosed());
    }
  }

  static void closingEndsASocketsWait(Notes notes) throws Exception {
    Connection connection = Connection.open();
    end(notes, "SocketInputStream.read", connection::read, unused -> connection.close());
    ServerSocket server = Connection.listen();
    end(notes, "ServerSocket.accept", server::accept, unused -> server.close());
    DatagramSocket socket = new DatagramSocket(Connection.ANY_PORT);
    DatagramPacket packet = new DatagramPacket(new byte[1], 1);
    end(notes, "DatagramSocket.receive", () -> socket.receive(packet), unused -> socket.close());
  }

  static void aSocketChannelEndsByInterruptOrClose(Notes notes) throws Exception {
    for (boolean interrupt : new boolean[] {true, false}) {
      try (Connection connection = Connection.open(SocketChannel.open().socket())) {
        SocketChannel channel = connection.near().getChannel();
        end(notes, ".read", () -> channel.read(ByteBuffer.allocate(1)), channel, interrupt);
      }
      try (Connection connection = Connection.open(SocketChannel.open().socket())) {
        connection.near().setSoTimeout(3_600_000);
        end(notes, ".read", connection::read, connection.near().getChannel(), interrupt);
      }
    }
  }

  static void otherChannelsEndByInterruptOrClose(Notes notes) throws Exception {
    for (boolean interrupt : new boolean[] {true, false}) {
      ServerSocketChannel server = ServerSocketChannel.open().bind(Connection.ANY_PORT);
      end(notes, ".accept", server::accept, server, interrupt);
      DatagramChannel datagrams = DatagramChannel.open().bind(Connection.ANY_PORT);
      end(notes, ".receive", () -> datagrams.receive(ByteBuffer.allocate(1)), datagrams, interrupt);
      Pipe pipe = Pipe.open();
      end(
          notes,
          ".read",
          () -> pipe.source().read(ByteBuffer.allocate(1)),
          pipe.source(),
          interrupt);
      pipe.sink().close();
    }
  }

  static void aFifosChannelEndsByInterruptOrClose(Notes notes) throws Exception {
    notes.add("mkfifo", new ProcessBuilder("mkfifo", "fifo").start().waitFor());
    for (boolean interrupt : new boolean[] {true, false}) {
      try (RandomAccessFile fifo = new RandomAccessFile("fifo", "rw")) {
        FileChannel channel = fifo.getChannel();
        end(notes, ".read0", () -> channel.read(ByteBuffer.allocate(1)), channel, interrupt);
      }
    }
    Files.delete(Path.of("fifo"));
  }

  static void aSelectorWakesForEveryReason(Notes notes) throws Exception {
    try (Connection connection = Connection.open(SocketChannel.open().socket())) {
      Selector selector = Selector.open();
      connection
          .near()
          .getChannel()
          .configureBlocking(false)
          .register(selector, SelectionKey.OP_READ);
      Action select = () -> notes.add("selected", selector.select());
      end(notes, ".select", select, Thread::interrupt);
      end(notes, ".select", select, unused -> selector.wakeup());
      end(notes, ".select", () -> selector.select(3_600_000), Thread::interrupt);
      end(notes, ".select", select, unused -> connection.send());
      notes.add(
          "timed out",
          selector.keys().iterator().next().interestOps(0) != null,
          selector.select(5));
      end(notes, ".select", selector::select, unused -> selector.close());
    }
  }

  private interface Ending {
    void applyTo(Thread waiter) throws Exception;
  }

  private static void outlastInterrupt(Notes notes, String method, Action wait, Action release)
      throws Exception {
    end(
        notes,
        method,
        wait,
        waiter -> {
          waiter.interrupt();
          // A waiter that spun would never stand still.
          awaitFrame(waiter, method);
          notes.add("interrupted", waiter.isInterrupted(), waiter.getState());
          release.run();
        });
  }

  private static void end(
      Notes notes, String method, Action wait, Channel channel, boolean interrupt)
      throws Exception {
    end(notes, method, wait, interrupt ? Thread::interrupt : unused -> channel.close());
    notes.add("open", channel.isOpen());
  }

  private static void end(Notes notes, String method, Action wait, Ending ending) throws Exception {
    Thread waiter = start("waiter", () -> notes.attemptAndClear(method, wait));
    List<String> stack = awaitFrame(waiter, method);
    notes.add("waiting", waiter.getState());
    // The JDK's innermost frames depend on whether the descriptor blocks.
    notes.add("stack", stack.stream().filter(frame -> !frame.startsWith("sun.nio.ch.")).toList());
    ending.applyTo(waiter);
    waiter.join();
  }
}
