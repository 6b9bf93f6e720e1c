package dev.runnext.agent.rewrite;

import java.util.Arrays;

/** A class file under construction, mostly copied from the original and then patched. */
final class Output {
  private final byte[] original;
  private byte[] bytes;
  private int size;

  Output(byte[] original) {
    this.original = original;
    bytes = new byte[original.length + original.length / 8 + 128];
  }

  int size() {
    return size;
  }

  /** Appends a range of the original, and returns what to add to an offset in it to patch it. */
  int copy(int from, int to) {
    int at = reserve(to - from);
    System.arraycopy(original, from, bytes, at, to - from);
    return at - from;
  }

  void putByte(int value) {
    int at = reserve(1);
    bytes[at] = (byte) value;
  }

  void putShort(int value) {
    setShort(reserve(2), value);
  }

  void putInt(int value) {
    setInt(reserve(4), value);
  }

  /** Appends text in the class file's modified UTF-8, after its length. */
  void putText(String text) {
    int lengthAt = reserve(2);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c != 0 && c < 0x80) {
        putByte(c);
      } else if (c < 0x800) {
        putShort(0xC080 | ((c >> 6) << 8) | (c & 0x3F));
      } else {
        putByte(0xE0 | (c >> 12));
        putShort(0x8080 | (((c >> 6) & 0x3F) << 8) | (c & 0x3F));
      }
    }
    setShort(lengthAt, size - lengthAt - 2);
  }

  void setShort(int at, int value) {
    bytes[at] = (byte) (value >> 8);
    bytes[at + 1] = (byte) value;
  }

  void setInt(int at, int value) {
    setShort(at, value >> 16);
    setShort(at + 2, value);
  }

  /** Sets the length of the attribute that starts at this offset and ends here. */
  void endAttribute(int attribute) {
    setInt(attribute + 2, size - attribute - ClassFile.ATTRIBUTE_HEADER_SIZE);
  }

  /** Appends zero bytes and returns their offset. */
  int reserve(int count) {
    int at = size;
    size += count;
    if (size > bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size);
    }
    return at;
  }

  byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }
}
