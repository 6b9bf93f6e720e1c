package dev.runnext.tests.netpoll;

import static dev.runnext.tests.harness.Goroutines.awaitParked;
import static dev.runnext.tests.harness.Goroutines.go;
import static dev.runnext.tests.harness.Goroutines.onGoroutine;
import static dev.runnext.tests.netpoll.Waits.ANY_PORT;
import static dev.runnext.tests.netpoll.Waits.carriesALargeWrite;
import static dev.runnext.tests.netpoll.Waits.endedBy;
import static dev.runnext.tests.netpoll.Waits.ending;
import static dev.runnext.tests.netpoll.Waits.readByte;
import static dev.runnext.tests.netpoll.Waits.writeByte;
import static dev.runnext.tests.netpoll.Waits.writeForEver;

import dev.runnext.tests.netpoll.Waits.Connection;
import java.net.DatagramPacket;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.nio.channels.Pipe;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;

/** Every way for a wait on a descriptor to end, by kind of descriptor. */
final class Scenarios {
  private final Map<String, String> endings = new LinkedHashMap<>();

  private interface OnConnection {
    Object run(SocketChannel near, SocketChannel far) throws Exception;
  }

  private interface OnSocket {
    Object run(Socket near, SocketChannel far) throws Exception;
  }

  private Scenarios() {}

  static Map<String, String> runAll() throws Exception {
    Scenarios scenarios = new Scenarios();
    scenarios.sockets();
    scenarios.socketChannels();
    scenarios.servers();
    scenarios.datagrams();
    scenarios.pipes();
    scenarios.selectors();
    return scenarios.endings;
  }

  private void sockets() throws Exception {
    socket(
        "data", (near, far) -> endedBy(near.getInputStream()::read, waiter -> writeByte(far, 7)));
    socket("close", (near, far) -> endedBy(near.getInputStream()::read, waiter -> near.close()));
    socket(
        "peer's close", (near, far) -> endedBy(near.getInputStream()::read, waiter -> far.close()));
    socket(
        "shutdownInput",
        (near, far) -> endedBy(near.getInputStream()::read, waiter -> near.shutdownInput()));
    socket(
        "interrupt",
        (near, far) ->
            endedBy(near.getInputStream()::read, Thread::interrupt) + " " + near.isClosed());
    socket(
        "reset",
        (near, far) -> {
          far.socket().setSoLinger(true, 0);
          return endedBy(near.getInputStream()::read, waiter -> far.close());
        });
    socket(
        "time-out, then data",
        (near, far) -> {
          near.setSoTimeout(20);
          String first = ending(near.getInputStream()::read);
          near.setSoTimeout(Integer.MAX_VALUE);
          return first + " " + endedBy(near.getInputStream()::read, waiter -> writeByte(far, 7));
        });
    socket("large write", (near, far) -> carriesALargeWrite(near, far));
  }

  private void socketChannels() throws Exception {
    channel("data", (near, far) -> endedBy(() -> readByte(near), waiter -> writeByte(far, 7)));
    channel("close", (near, far) -> endedBy(() -> readByte(near), waiter -> near.close()));
    channel(
        "interrupt",
        (near, far) -> endedBy(() -> readByte(near), Thread::interrupt) + " " + near.isOpen());
    channel(
        "shutdownInput",
        (near, far) -> endedBy(() -> readByte(near), waiter -> near.shutdownInput()));
    channel(
        "peer's shutdownOutput",
        (near, far) -> endedBy(() -> readByte(near), waiter -> far.shutdownOutput()));
    channel("large write", Waits::carriesALargeWrite);
    channel(
        "data for a reader beside a blocked writer",
        (near, far) -> {
          awaitParked(go(() -> ending(() -> writeForEver(near))));
          return endedBy(() -> readByte(near), waiter -> writeByte(far, 7));
        });
    channel(
        "close during a write",
        (near, far) -> endedBy(() -> writeForEver(near), waiter -> near.close()));
    record(
        "descriptor reuse",
        () -> {
          Set<String> results = new TreeSet<>();
          for (int i = 0; i < 100; i++) {
            try (Connection pair = Connection.open()) {
              results.add(endedBy(() -> readByte(pair.near()), waiter -> writeByte(pair.far(), 7)));
              results.add(endedBy(() -> readByte(pair.near()), waiter -> pair.near().close()));
            }
          }
          return results;
        });
  }

  private void servers() throws Exception {
    try (ServerSocket server = new ServerSocket(0, 0, ANY_PORT.getAddress())) {
      record(
          "accept: connection",
          () ->
              endedBy(
                  () -> server.accept().isConnected(),
                  waiter -> SocketChannel.open(server.getLocalSocketAddress())));
      server.setSoTimeout(20);
      record("accept: time-out", server::accept);
      server.setSoTimeout(0);
      record("accept: close", () -> endedBy(server::accept, waiter -> server.close()));
    }
    try (ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT)) {
      record("accept: interrupt", () -> endedBy(server::accept, Thread::interrupt));
    }
    try (SocketChannel notListening = SocketChannel.open().bind(ANY_PORT)) {
      record("connect: refused", () -> SocketChannel.open(notListening.getLocalAddress()));
    }
  }

  private void datagrams() throws Exception {
    try (DatagramChannel near = DatagramChannel.open().bind(ANY_PORT);
        DatagramChannel far = DatagramChannel.open().bind(ANY_PORT)) {
      Callable<?> receive =
          () -> near.receive(ByteBuffer.allocate(1)).equals(far.getLocalAddress());
      Waits.Event send = waiter -> far.send(ByteBuffer.allocate(1), near.getLocalAddress());
      record("datagram: data", () -> endedBy(receive, send));
      near.connect(far.getLocalAddress());
      record("datagram: connected", () -> endedBy(receive, send));
      // Linux drops an ephemeral port here, so the JDK puts a new socket under the same descriptor.
      near.disconnect();
      record("datagram: after disconnect", () -> endedBy(receive, send));
      near.socket().setSoTimeout(20);
      record(
          "datagram: time-out",
          () -> {
            near.socket().receive(new DatagramPacket(new byte[1], 1));
            return "received";
          });
      record("datagram: close", () -> endedBy(receive, waiter -> near.close()));
      record(
          "datagram: interrupt",
          () -> endedBy(() -> far.receive(ByteBuffer.allocate(1)), Thread::interrupt));
    }
  }

  private void pipes() throws Exception {
    Pipe[] pipes = {Pipe.open(), Pipe.open(), Pipe.open(), Pipe.open(), Pipe.open()};
    record(
        "pipe: data",
        () -> endedBy(() -> readByte(pipes[0].source()), waiter -> writeByte(pipes[0].sink(), 7)));
    record(
        "pipe: sink's close",
        () -> endedBy(() -> readByte(pipes[0].source()), waiter -> pipes[0].sink().close()));
    record(
        "pipe: close",
        () -> endedBy(() -> readByte(pipes[1].source()), waiter -> pipes[1].source().close()));
    record("pipe: interrupt", () -> endedBy(() -> readByte(pipes[2].source()), Thread::interrupt));
    record(
        "pipe: source's close",
        () -> endedBy(() -> writeForEver(pipes[3].sink()), waiter -> pipes[3].source().close()));
    record("pipe: large write", () -> carriesALargeWrite(pipes[4].sink(), pipes[4].source()));
  }

  private void selectors() throws Exception {
    // The second selector gets the descriptors of the first.
    for (String name : List.of("selector", "next selector")) {
      try (Selector selector = Selector.open();
          Connection pair = Connection.open()) {
        pair.near().configureBlocking(false).register(selector, SelectionKey.OP_READ);
        Callable<?> select = () -> selector.select(key -> {});
        record(name + ": data", () -> endedBy(select, waiter -> writeByte(pair.far(), 7)));
        record(name + ": data still unread", () -> select.call() + " " + readByte(pair.near()));
        record(name + ": time-out", () -> selector.select(20));
        record(name + ": wakeup", () -> endedBy(select, waiter -> selector.wakeup()));
        record(name + ": interrupt", () -> endedBy(select, Thread::interrupt));
        record(name + ": close", () -> endedBy(select, waiter -> selector.close()));
      }
    }
  }

  private void socket(String name, OnSocket scenario) throws Exception {
    try (ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT);
        Socket near = new Socket(ANY_PORT.getAddress(), server.socket().getLocalPort());
        SocketChannel far = server.accept()) {
      record("socket: " + name, () -> scenario.run(near, far));
    }
  }

  private void channel(String name, OnConnection scenario) throws Exception {
    try (Connection pair = Connection.open()) {
      record("channel: " + name, () -> scenario.run(pair.near(), pair.far()));
    }
  }

  /** Prints the name first, so that the output of a JVM that hangs ends with the culprit. */
  private void record(String name, Callable<?> scenario) throws Exception {
    System.out.println(name);
    endings.put(name, onGoroutine(() -> ending(scenario)));
  }
}
