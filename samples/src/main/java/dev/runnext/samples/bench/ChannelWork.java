package dev.runnext.samples.bench;

import static dev.runnext.samples.bench.Benchmark.timed;

import dev.runnext.samples.bench.workloads.Channels;
import dev.runnext.samples.bench.workloads.Library;
import dev.runnext.samples.bench.workloads.Selects;
import dev.runnext.samples.bench.workloads.Switches;
import dev.runnext.samples.bench.workloads.Workload;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The rows for the concurrency API, each followed by the same work on its rivals. */
final class ChannelWork {
  private ChannelWork() {}

  static List<Benchmark> rows() {
    return Stream.of(
            rivals("chan-roundtrip", "Unbuffered round trip", Channels::roundTrip),
            rivals("chan-buffered", "Buffered send and receive", Channels::sendAndReceive),
            rivals("chan-producers", "4 producers, 4 consumers", Channels::producersAndConsumers),
            List.of(
                timed("chan-select", "Select over two channels: Chan", Selects::overChans),
                timed("chan-select-jox", "Select over two channels: Jox", Selects::overJox),
                timed("go-join", "Go.go and WaitGroup join", Switches.goAndAwait())))
        .flatMap(List::stream)
        .toList();
  }

  private static List<Benchmark> rivals(String name, String title, Function<Library, Workload> on) {
    return List.of(
        timed(name, title + ": Chan", on.apply(Library.CHAN)),
        timed(name + "-jox", title + ": Jox", on.apply(Library.JOX)),
        timed(name + "-jdk", title + ": the JDK's queue", on.apply(Library.JDK)));
  }
}
