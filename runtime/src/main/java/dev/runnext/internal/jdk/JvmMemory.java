package dev.runnext.internal.jdk;

import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/**
 * Reads the JVM's own structures, on 64-bit Linux. The JVM may free one at any moment, so the reads
 * go through the kernel: a stale address then gives a wrong word or an exception, never a crash.
 */
final class JvmMemory implements Closeable {
  private static final int LONGEST_NAME = 64;

  private final RandomAccessFile memory;

  JvmMemory() throws IOException {
    memory = new RandomAccessFile("/proc/self/mem", "r");
  }

  long word(long address) throws IOException {
    byte[] bytes = new byte[Long.BYTES];
    memory.seek(address);
    memory.readFully(bytes);
    return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).getLong();
  }

  /** The offsets of the fields of these C++ types, from the table that HotSpot keeps for tools. */
  Map<String, Long> fieldOffsets(Set<String> types) throws IOException {
    long stride = variable("gHotSpotVMStructEntryArrayStride");
    long typeName = variable("gHotSpotVMStructEntryTypeNameOffset");
    long fieldName = variable("gHotSpotVMStructEntryFieldNameOffset");
    long offset = variable("gHotSpotVMStructEntryOffsetOffset");
    Map<String, Long> offsets = new HashMap<>();
    for (long entry = variable("gHotSpotVMStructs"); word(entry + typeName) != 0; entry += stride) {
      if (types.contains(name(word(entry + typeName)))) {
        offsets.put(name(word(entry + fieldName)), word(entry + offset));
      }
    }
    return offsets;
  }

  private long variable(String symbol) throws IOException {
    return word(JvmLibrary.find(symbol).address());
  }

  private String name(long address) throws IOException {
    byte[] bytes = new byte[LONGEST_NAME];
    memory.seek(address);
    int read = memory.read(bytes);
    int length = 0;
    while (length < read && bytes[length] != 0) {
      length++;
    }
    return new String(bytes, 0, length, StandardCharsets.ISO_8859_1);
  }

  @Override
  public void close() throws IOException {
    memory.close();
  }
}
