package dev.runnext.internal.netpoll;

import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Descriptors by number. Reading takes no lock; the monitor guards adding and growing. */
final class DescriptorTable {
  private volatile AtomicReferenceArray<@Nullable Descriptor> slots =
      new AtomicReferenceArray<>(256);

  int capacity() {
    return slots.length();
  }

  @Nullable Descriptor find(int number) {
    AtomicReferenceArray<@Nullable Descriptor> table = slots;
    return number >= 0 && number < table.length() ? table.get(number) : null;
  }

  Descriptor get(int number) {
    Descriptor known = find(number);
    return known != null ? known : add(number);
  }

  private synchronized Descriptor add(int number) {
    if (number >= slots.length()) {
      AtomicReferenceArray<@Nullable Descriptor> grown =
          new AtomicReferenceArray<>(Integer.highestOneBit(number) * 2);
      for (int i = 0; i < slots.length(); i++) {
        grown.setPlain(i, slots.get(i));
      }
      slots = grown;
    }
    Descriptor descriptor = slots.get(number);
    if (descriptor == null) {
      descriptor = new Descriptor();
      slots.set(number, descriptor);
    }
    return descriptor;
  }
}
