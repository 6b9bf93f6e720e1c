package dev.runnext.internal.sched;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class RunQueuesTest {
  private final GlobalRunQueue global = new GlobalRunQueue();
  private final LocalRunQueue local = new LocalRunQueue(LocalRunQueue.CAPACITY, global);

  @Test
  void runnextSendsTheGItDisplacesToTheTail() {
    List<Goroutine> gs = Gs.make(3);
    gs.forEach(local::putNext);
    assertThat(local.size()).isEqualTo(2);
    assertThat(local.pollNext()).isSameAs(gs.get(2));
    assertThat(Gs.drain(local::poll)).isEqualTo(gs.subList(0, 2));
  }

  @Test
  void aFullRingSpillsItsOlderHalfAndTheNewcomer() {
    List<Goroutine> gs = Gs.make(257);
    gs.forEach(local::put);
    List<Goroutine> spilled = new ArrayList<>(gs.subList(0, 128));
    spilled.add(gs.get(256));
    assertThat(Gs.drain(global::poll)).isEqualTo(spilled);
    assertThat(Gs.drain(local::poll)).isEqualTo(gs.subList(128, 256));
  }

  @Test
  void aThiefTakesTheOlderHalfRoundedUpAndRunsTheLastOfIt() {
    List<Goroutine> gs = Gs.make(5);
    gs.forEach(local::put);
    LocalRunQueue thief = new LocalRunQueue(LocalRunQueue.CAPACITY, global);
    assertThat(thief.stealHalf(local)).isSameAs(gs.get(2));
    assertThat(Gs.drain(thief::poll)).isEqualTo(gs.subList(0, 2));
    assertThat(Gs.drain(local::poll)).isEqualTo(gs.subList(3, 5));
  }

  @Test
  void aBatchIsOneProcessorsShareAndAtMostHalfARing() {
    List<Goroutine> gs = Gs.make(1000);
    gs.forEach(global::put);
    assertThat(global.pollBatch(local, 100)).isSameAs(gs.get(0));
    assertThat(Gs.drain(local::poll)).isEqualTo(gs.subList(1, 11));
    assertThat(global.pollBatch(local, 2)).isSameAs(gs.get(11));
    assertThat(local.size()).isEqualTo(127);
    assertThat(global.size()).isEqualTo(1000 - 11 - 128);
  }

  @Test
  @Timeout(60)
  void everyGIsTakenOnceWhileThievesRaceTheOwner() {
    List<Goroutine> gs = Gs.make(300_000);
    LocalRunQueue tiny = new LocalRunQueue(4, global);
    AtomicBoolean done = new AtomicBoolean();
    List<CompletableFuture<List<Goroutine>>> thieves =
        List.of(stealUntil(done, tiny), stealUntil(done, tiny));
    List<Goroutine> taken = new ArrayList<>();
    for (int i = 0; i < gs.size(); i++) {
      tiny.putNext(gs.get(i));
      if (i % 7 == 0) {
        taken.addAll(Gs.drain(tiny::poll));
        tiny.sweep();
      }
    }
    done.set(true);
    thieves.forEach(thief -> taken.addAll(thief.join()));
    tiny.drain();
    taken.addAll(Gs.drain(global::poll));
    assertThat(taken.size()).isEqualTo(gs.size());
    assertThat(new HashSet<>(taken).size()).isEqualTo(gs.size());
  }

  private CompletableFuture<List<Goroutine>> stealUntil(AtomicBoolean done, LocalRunQueue victim) {
    return CompletableFuture.supplyAsync(
        () -> {
          LocalRunQueue own = new LocalRunQueue(4, global);
          List<Goroutine> taken = new ArrayList<>();
          while (!done.get()) {
            Goroutine g = own.stealHalf(victim);
            g = g != null ? g : victim.pollNext();
            if (g != null) {
              taken.add(g);
              taken.addAll(Gs.drain(own::poll));
            }
          }
          return taken;
        },
        task -> Thread.ofPlatform().start(task));
  }
}
