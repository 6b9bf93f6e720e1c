package dev.runnext.agent.trace;

import static dev.runnext.internal.trace.Format.BLOCK_WORDS;
import static dev.runnext.internal.trace.Format.CHARS_PER_WORD;
import static dev.runnext.internal.trace.Format.EVENT_WORDS;

import dev.runnext.internal.trace.Format;
import java.util.Comparator;
import java.util.PriorityQueue;

/** A cursor over a recording's events in order of time, which it gets by merging the blocks. */
final class Events {
  private final long[] words;

  /** The index of the next event of each block that has one. */
  private final PriorityQueue<Integer> heads;

  private int at;
  private long time;

  Events(long[] recording) {
    words = recording;
    heads = new PriorityQueue<>(Comparator.comparingLong(this::timeAt).thenComparingInt(i -> i));
    for (int block = BLOCK_WORDS; block < words[Format.USED_WORDS]; block += BLOCK_WORDS) {
      offer(block);
    }
  }

  boolean next() {
    if (heads.isEmpty()) {
      return false;
    }
    at = heads.remove();
    // Threads that share a block can be a little out of order.
    time = Math.max(time, timeAt(at));
    int chars = kind() == Format.NAME ? (int) detail() : 0;
    int following = at + EVENT_WORDS + (chars + CHARS_PER_WORD - 1) / CHARS_PER_WORD;
    if (following % BLOCK_WORDS != 0) {
      offer(following);
    }
    return true;
  }

  long time() {
    return time;
  }

  int kind() {
    return (int) words[at] & ((1 << Format.KIND_BITS) - 1);
  }

  long subject() {
    return words[at + 1];
  }

  long detail() {
    return words[at + 2];
  }

  String name() {
    char[] chars = new char[(int) detail()];
    for (int i = 0; i < chars.length; i++) {
      long word = words[at + EVENT_WORDS + i / CHARS_PER_WORD];
      chars[i] = (char) (word >>> (i % CHARS_PER_WORD * Character.SIZE));
    }
    return new String(chars);
  }

  private void offer(int index) {
    if (words[index] != 0 && timeAt(index) <= words[Format.END]) {
      heads.add(index);
    }
  }

  private long timeAt(int index) {
    return words[index] >>> Format.KIND_BITS;
  }
}
