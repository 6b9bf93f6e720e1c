package dev.runnext.internal.trace;

import static dev.runnext.internal.trace.Format.BLOCK_WORDS;
import static dev.runnext.internal.trace.Format.CHARS_PER_WORD;
import static dev.runnext.internal.trace.Format.EVENT_WORDS;

import dev.runnext.internal.jdk.Carriers;
import dev.runnext.internal.sched.Clock;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.vm.annotation.Contended;

/**
 * The memory of one recording, in the layout of {@link Format}. It is allocated once, so a writer
 * never allocates, and the collector has nothing in it to scan or copy.
 *
 * <p>Each OS thread fills a block of its own, and touches shared state only to claim the next. It
 * keeps its place in a slot that its id picks, and empties the slot while it writes: a second
 * thread with the same slot then starts a new block, so no writer ever waits.
 */
final class EventBuffer {
  private static final int MAX_EVENTS = 1 << 21;

  /** Writing the file at exit needs several times the buffer's size again. */
  private static final int HEAP_SHARE = 16;

  private static final int MAX_NAME_CHARS = 200;
  private static final int SLOTS = 512;

  /** No event stands at this index, which is the header's. */
  private static final int NO_PLACE = 0;

  private final long[] words;
  private final Slot[] slots = new Slot[SLOTS];
  private final AtomicLong claimed = new AtomicLong(BLOCK_WORDS);
  private final long origin;
  private volatile long fullAt = Clock.NEVER;

  /** The value is the index of the next event. */
  @Contended
  @SuppressWarnings("serial")
  private static final class Slot extends AtomicLong {
    /** Inexact only while two threads that share the slot drop events at once. */
    long dropped;
  }

  EventBuffer() {
    Runtime heap = Runtime.getRuntime();
    // A process that is being diagnosed may be short of heap, and may exit if it runs out.
    long free = heap.maxMemory() - heap.totalMemory() + heap.freeMemory();
    long affordable = Math.min(heap.maxMemory() / HEAP_SHARE, free / 2) / Long.BYTES;
    int size = Math.clamp(affordable, BLOCK_WORDS, MAX_EVENTS * EVENT_WORDS);
    words = new long[size - size % BLOCK_WORDS];
    for (int i = 0; i < SLOTS; i++) {
      slots[i] = new Slot();
    }
    origin = Clock.now();
  }

  /** Nanoseconds since the recording began. */
  long now() {
    return Clock.now() - origin;
  }

  void add(long time, int kind, long subject, long detail) {
    Slot slot = slot();
    int at = reserve(slot, EVENT_WORDS);
    if (at == NO_PLACE) {
      slot.dropped++;
    } else {
      publish(at, time, kind, subject, detail);
      slot.lazySet(at + (long) EVENT_WORDS);
    }
  }

  void addName(long time, long id, String name) {
    int chars = Math.min(name.length(), MAX_NAME_CHARS);
    int size = EVENT_WORDS + Math.ceilDiv(chars, CHARS_PER_WORD);
    Slot slot = slot();
    int at = reserve(slot, size);
    if (at != NO_PLACE) {
      for (int i = 0; i < chars; i++) {
        words[at + EVENT_WORDS + i / CHARS_PER_WORD] |=
            (long) name.charAt(i) << (i % CHARS_PER_WORD * Character.SIZE);
      }
      publish(at, time, Format.NAME, id, chars);
      slot.lazySet(at + (long) size);
    }
  }

  /** Returns the recording itself. A late writer can add only events that lie past its end. */
  long[] finish(int processors) {
    words[Format.END] = Math.min(now(), fullAt);
    words[Format.USED_WORDS] = Math.min(claimed.get(), words.length);
    words[Format.PID] = ProcessHandle.current().pid();
    words[Format.PROCESSORS] = processors;
    for (Slot slot : slots) {
      words[Format.DROPPED] += slot.dropped;
    }
    return words;
  }

  private Slot slot() {
    return slots[(int) Carriers.current().threadId() & (SLOTS - 1)];
  }

  /** Once one thread has lost an event, all stop: a trace with holes would show false states. */
  private int reserve(Slot slot, int size) {
    if (fullAt != Clock.NEVER) {
      return NO_PLACE;
    }
    int at = (int) slot.getAndSet(NO_PLACE);
    int filled = at % BLOCK_WORDS;
    if (filled != 0 && filled + size <= BLOCK_WORDS) {
      return at;
    }
    long block = claimed.getAndAdd(BLOCK_WORDS);
    if (block < words.length) {
      return (int) block;
    }
    if (block == words.length) {
      fullAt = now();
    }
    return NO_PLACE;
  }

  private void publish(int at, long time, int kind, long subject, long detail) {
    words[at + 1] = subject;
    words[at + 2] = detail;
    VarHandle.storeStoreFence(); // a reader takes an event to be whole once its first word is there
    words[at] = time << Format.KIND_BITS | kind;
  }
}
