package dev.runnext.agent.rewrite;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.internal.vm.annotation.DontInline;

/**
 * A class's constant pool, and the constants added to it. Those come last, so every index in the
 * class stays valid. Each method that adds one returns its index.
 */
final class ConstantPool {
  static final int COUNT_OFFSET = 8;
  static final int UTF8 = 1;
  static final int CLASS = 7;
  static final int INVOKE_DYNAMIC = 18;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;
  private static final int NAME_AND_TYPE = 12;
  private static final int COUNT_LIMIT = 65_535;

  /** By tag, the size of a constant with its tag (JVMS 4.4); 0 for a tag that is not in use. */
  private static final byte[] SIZES = {
    0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3
  };

  private final ClassFile file;
  private final Output added = new Output(128);
  private final Map<String, Integer> texts = new HashMap<>();

  /** By tag and operands. */
  private final Map<Long, Integer> references = new HashMap<>();

  private int count;

  ConstantPool(ClassFile file) {
    this.file = file;
    count = file.constants.length;
  }

  /** Fills in {@link ClassFile#constants}, and returns the offset after the last. */
  static int locate(byte[] bytes, int[] constants) {
    int at = COUNT_OFFSET + 2;
    for (int i = 1; i < constants.length; i++) {
      constants[i] = at + 1;
      int tag = bytes[at];
      if (tag == UTF8) {
        at += 3 + (((bytes[at + 1] & 0xFF) << 8) | (bytes[at + 2] & 0xFF));
      } else if (SIZES[tag] == 0) {
        throw new IllegalArgumentException("A constant has an unknown tag");
      } else {
        at += SIZES[tag];
        i += tag == LONG || tag == DOUBLE ? 1 : 0;
      }
    }
    return at;
  }

  /** Returns the indices of the constants that refer to methods. */
  static List<Integer> methodReferences(ClassFile file) {
    List<Integer> found = new ArrayList<>();
    for (int i = 1; i < file.constants.length; i++) {
      int tag = file.constants[i] == 0 ? 0 : file.bytes[file.constants[i] - 1];
      if (tag == METHOD || tag == INTERFACE_METHOD) {
        found.add(i);
      }
    }
    return found;
  }

  @DontInline
  int text(String text) {
    Integer index = texts.get(text);
    if (index == null) {
      index = begin(UTF8);
      ModifiedUtf8.encode(text, added);
      texts.put(text, index);
    }
    return index;
  }

  /** Takes an internal name, or an array's descriptor. */
  int type(String name) {
    return reference(CLASS, text(name));
  }

  int method(String owner, String name, String descriptor, boolean isInterface) {
    int nameAndType = reference(NAME_AND_TYPE, (text(name) << 16) | text(descriptor));
    return reference(isInterface ? INTERFACE_METHOD : METHOD, (type(owner) << 16) | nameAndType);
  }

  /** Returns the class file that has these constants and then the rest. */
  byte[] join(Output rest) {
    Output out = new Output(file.header + added.size() + rest.size());
    out.copy(file.bytes, 0, file.header);
    out.setShort(COUNT_OFFSET, count);
    out.put(added);
    out.put(rest);
    return out.toByteArray();
  }

  @DontInline
  private int reference(int tag, int operands) {
    Long key = ((long) operands << 8) | tag;
    Integer index = references.get(key);
    if (index == null) {
      index = begin(tag);
      if (tag == CLASS) {
        added.putShort(operands);
      } else {
        added.putInt(operands);
      }
      references.put(key, index);
    }
    return index;
  }

  private int begin(int tag) {
    if (count == COUNT_LIMIT) {
      throw new IllegalArgumentException("The constant pool is full");
    }
    added.putByte(tag);
    return count++;
  }
}
