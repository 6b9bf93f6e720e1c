package dev.runnext.agent.rewrite;

import java.util.Arrays;
import jdk.internal.vm.annotation.DontInline;

/** Part of a class file under construction, mostly copied from the original and then patched. */
final class Output {
  private byte[] bytes;
  private int size;

  Output(int capacity) {
    bytes = new byte[capacity];
  }

  int size() {
    return size;
  }

  /** Appends a range of an array, and returns what to add to an offset in it to patch the copy. */
  @DontInline
  int copy(byte[] source, int from, int to) {
    int at = reserve(to - from);
    System.arraycopy(source, from, bytes, at, to - from);
    return at - from;
  }

  void put(byte[] source) {
    copy(source, 0, source.length);
  }

  void put(Output source) {
    copy(source.bytes, 0, source.size);
  }

  void putByte(int value) {
    int at = reserve(1);
    bytes[at] = (byte) value;
  }

  void putShort(int value) {
    int at = reserve(2);
    bytes[at] = (byte) (value >> 8);
    bytes[at + 1] = (byte) value;
  }

  void putInt(int value) {
    setInt(reserve(4), value);
  }

  void setShort(int at, int value) {
    bytes[at] = (byte) (value >> 8);
    bytes[at + 1] = (byte) value;
  }

  void setInt(int at, int value) {
    setShort(at, value >> 16);
    setShort(at + 2, value);
  }

  /** Starts an attribute, and returns its offset. */
  int beginAttribute(int nameIndex) {
    int attribute = reserve(ClassFile.ATTRIBUTE_HEADER_SIZE);
    setShort(attribute, nameIndex);
    return attribute;
  }

  /** Sets the length of the attribute that starts at this offset and ends here. */
  void endAttribute(int attribute) {
    setInt(attribute + 2, size - attribute - ClassFile.ATTRIBUTE_HEADER_SIZE);
  }

  /** Appends zero bytes and returns their offset. */
  @DontInline
  int reserve(int count) {
    int at = size;
    size += count;
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size);
    }
    return at;
  }

  /** The last call on this object. */
  byte[] toByteArray() {
    return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
  }
}
