package dev.runnext.internal.jdk;

import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The monitor that an OS thread is entering or waiting on, and the OS thread that owns it. JDK 21
 * keeps both for a carrier too, but none of its interfaces gives them out, and its search for
 * deadlocks skips carriers. Without this, adoption would hide every deadlock on monitors.
 */
record MonitorWait(Object monitor, @Nullable Thread owner) {
  /** A monitor's object cannot be reached safely, so a plain one stands for each address. */
  private static final Map<Object, Long> STAND_INS = new WeakHashMap<>();

  /** Not found in an initialiser: the thread that prints a dump must not wait for a goroutine. */
  private static volatile @Nullable Map<String, Long> knownOffsets;

  /** Returns null if the thread waits for no monitor, or this system does not let us look. */
  static @Nullable MonitorWait of(Thread osThread) {
    try (JvmMemory memory = new JvmMemory()) {
      long thread = Carriers.jvmRecord(osThread);
      long monitor = field(memory, thread, "_current_pending_monitor");
      monitor = monitor != 0 ? monitor : field(memory, thread, "_current_waiting_monitor");
      return monitor == 0
          ? null
          : new MonitorWait(standIn(monitor), owner(memory, field(memory, monitor, "_owner")));
    } catch (IOException | MissingHookException e) {
      return null;
    }
  }

  /** The word is the owner's address or, until it has noticed a waiter, one in its stack. */
  private static @Nullable Thread owner(JvmMemory memory, long word) throws IOException {
    if (word == 0) {
      return null;
    }
    Thread[] candidates = PlatformThreads.all();
    for (Thread candidate : candidates) {
      if (Carriers.jvmRecord(candidate) == word) {
        return candidate;
      }
    }
    for (Thread candidate : candidates) {
      long thread = Carriers.jvmRecord(candidate);
      long depth = field(memory, thread, "_stack_base") - word;
      if (depth > 0 && depth <= field(memory, thread, "_stack_size")) {
        return candidate;
      }
    }
    return null;
  }

  /** Every field of a thread that has ended is 0. */
  private static long field(JvmMemory memory, long structure, String name) throws IOException {
    Map<String, Long> offsets = knownOffsets;
    if (offsets == null) {
      offsets = memory.fieldOffsets(Set.of("Thread", "JavaThread", "ObjectMonitor"));
      knownOffsets = offsets;
    }
    Long offset = offsets.get(name);
    if (offset == null) {
      throw new MissingHookException(name, null);
    }
    return structure == 0 ? 0 : memory.word(structure + offset);
  }

  private static Object standIn(long monitor) {
    synchronized (STAND_INS) {
      for (Map.Entry<Object, Long> known : STAND_INS.entrySet()) {
        if (known.getValue() == monitor) {
          return known.getKey();
        }
      }
      Object fresh = new Object();
      STAND_INS.put(fresh, monitor);
      return fresh;
    }
  }
}
