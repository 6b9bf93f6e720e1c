package dev.runnext.agent.rewrite;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import jdk.internal.vm.annotation.DontInline;

/** The class file's encoding of text, after a two-byte length. Plain ASCII is copied in bulk. */
final class ModifiedUtf8 {
  private static final char NOT_ASCII = '\uFFFD';

  private ModifiedUtf8() {}

  @DontInline
  static String decode(byte[] bytes, int at) {
    int length = ((bytes[at] & 0xFF) << 8) | (bytes[at + 1] & 0xFF);
    String text = new String(bytes, at + 2, length, StandardCharsets.US_ASCII);
    try {
      return text.indexOf(NOT_ASCII) < 0
          ? text
          : new DataInputStream(new ByteArrayInputStream(bytes, at, 2 + length)).readUTF();
    } catch (IOException e) {
      throw new IllegalArgumentException("A constant is not text", e);
    }
  }

  @DontInline
  static void encode(String text, Output out) {
    byte[] plain = text.getBytes(StandardCharsets.US_ASCII);
    if (plain.length == (char) plain.length
        && text.indexOf('\0') < 0
        && text.equals(new String(plain, StandardCharsets.US_ASCII))) {
      out.putShort(plain.length);
      out.put(plain);
      return;
    }
    ByteArrayOutputStream encoded = new ByteArrayOutputStream();
    try {
      new DataOutputStream(encoded).writeUTF(text);
    } catch (IOException e) {
      throw new IllegalArgumentException("A text is too long for a constant", e);
    }
    out.put(encoded.toByteArray());
  }
}
