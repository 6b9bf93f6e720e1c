package dev.runnext.agent.rewrite;

import java.util.ArrayList;
import java.util.List;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/** A class file whose constants and methods have been located but not decoded. */
final class ClassFile {
  static final int ATTRIBUTE_HEADER_SIZE = 6;
  static final int MEMBER_ATTRIBUTES_OFFSET = 6;
  private static final int MAJOR_VERSION_OFFSET = 6;
  private static final int FIRST_VERSION_WITH_FRAMES = 50;

  final byte[] bytes;

  /** By index, the offset after each constant's tag; 0 for an index that holds none. */
  final int[] constants;

  /** The offset after the constant pool. */
  final int header;

  /** The offset of each {@code method_info}. */
  final int[] methods;

  /** The offset of the count that precedes the methods. */
  final int methodTable;

  /** The offset after the last method. */
  final int methodsEnd;

  private final @Nullable String[] texts;

  ClassFile(byte[] bytes) {
    this.bytes = bytes;
    constants = new int[readUnsignedShort(ConstantPool.COUNT_OFFSET)];
    texts = new String[constants.length];
    header = ConstantPool.locate(bytes, constants);
    int at = header + 8 + 2 * readUnsignedShort(header + 6);
    int fields = readUnsignedShort(at);
    at += 2;
    for (int i = 0; i < fields; i++) {
      at = memberEnd(at);
    }
    methodTable = at;
    methods = new int[readUnsignedShort(at)];
    at += 2;
    for (int i = 0; i < methods.length; i++) {
      methods[i] = at;
      at = memberEnd(at);
    }
    methodsEnd = at;
  }

  int readByte(int at) {
    return bytes[at] & 0xFF;
  }

  int readShort(int at) {
    return (bytes[at] << 8) | (bytes[at + 1] & 0xFF);
  }

  int readUnsignedShort(int at) {
    return ((bytes[at] & 0xFF) << 8) | (bytes[at + 1] & 0xFF);
  }

  int readInt(int at) {
    byte[] b = bytes;
    return (b[at] << 24)
        | ((b[at + 1] & 0xFF) << 16)
        | ((b[at + 2] & 0xFF) << 8)
        | (b[at + 3] & 0xFF);
  }

  boolean hasFrames() {
    return readUnsignedShort(MAJOR_VERSION_OFFSET) >= FIRST_VERSION_WITH_FRAMES;
  }

  /** The index of the constant that names this class. */
  int thisClass() {
    return readUnsignedShort(header + 2);
  }

  String internalName() {
    return text(constants[thisClass()]);
  }

  /** Returns the offset of the contents of the constant whose index is stored at this offset. */
  int constant(int at) {
    return constants[readUnsignedShort(at)];
  }

  /** Returns the text of the constant whose index is stored at this offset. */
  @DontInline
  String text(int at) {
    int index = readUnsignedShort(at);
    String text = texts[index];
    if (text == null) {
      text = ModifiedUtf8.decode(bytes, constants[index]);
      texts[index] = text;
    }
    return text;
  }

  /** Compares lengths first, so that most constants are never decoded. */
  @DontInline
  boolean textIs(int at, String ascii) {
    return bytes[constant(at) + 1] == (byte) ascii.length() && text(at).equals(ascii);
  }

  /** Whether the constant pool has this text. */
  boolean mentions(String ascii) {
    byte length = (byte) ascii.length();
    byte first = (byte) ascii.charAt(0);
    for (int at : constants) {
      if (bytes[at + 1] == length
          && bytes[at + 2] == first
          && at != 0
          && bytes[at - 1] == ConstantPool.UTF8
          && ModifiedUtf8.decode(bytes, at).equals(ascii)) {
        return true;
      }
    }
    return false;
  }

  int access(int method) {
    return readUnsignedShort(method);
  }

  boolean isStatic(int method) {
    return (access(method) & Opcodes.ACC_STATIC) != 0;
  }

  boolean isNative(int method) {
    return (access(method) & Opcodes.ACC_NATIVE) != 0;
  }

  String name(int method) {
    return text(method + 2);
  }

  boolean isNamed(int method, String ascii) {
    return textIs(method + 2, ascii);
  }

  String descriptor(int method) {
    return text(method + 4);
  }

  @DontInline
  String nameAndDescriptor(int method) {
    return name(method).concat(descriptor(method));
  }

  /** Returns null for a native or abstract method. */
  @Nullable Code code(int method) {
    int attribute = attribute(method, "Code");
    return attribute == 0 ? null : new Code(this, method, attribute);
  }

  /** Returns the code of each method that has any. */
  List<Code> allCode() {
    List<Code> all = new ArrayList<>(methods.length);
    for (int method : methods) {
      Code code = code(method);
      if (code != null) {
        all.add(code);
      }
    }
    return all;
  }

  /** Returns the offset of a method's attribute, or 0 if it has none of that name. */
  int attribute(int method, String name) {
    return attributeIn(method + MEMBER_ATTRIBUTES_OFFSET, name);
  }

  /** As {@link #attribute}, for the table whose count is at this offset. */
  @DontInline
  int attributeIn(int table, String name) {
    int at = table + 2;
    for (int left = readUnsignedShort(table); left > 0; left--) {
      if (textIs(at, name)) {
        return at;
      }
      at = attributeEnd(at);
    }
    return 0;
  }

  int attributeEnd(int attribute) {
    int length = readInt(attribute + 2);
    if (length < 0 || length > bytes.length - attribute - ATTRIBUTE_HEADER_SIZE) {
      throw new IllegalArgumentException("An attribute runs past the end of the class file");
    }
    return attribute + ATTRIBUTE_HEADER_SIZE + length;
  }

  @DontInline
  boolean isAnnotated(int method, String descriptor) {
    int attribute = attribute(method, "RuntimeVisibleAnnotations");
    if (attribute == 0) {
      return false;
    }
    int at = attribute + ATTRIBUTE_HEADER_SIZE + 2;
    for (int left = readUnsignedShort(at - 2); left > 0; left--) {
      if (textIs(at, descriptor)) {
        return true;
      }
      at = annotationEnd(at);
    }
    return false;
  }

  int annotationEnd(int annotation) {
    int at = annotation + 4;
    for (int left = readUnsignedShort(at - 2); left > 0; left--) {
      at = elementValueEnd(at + 2);
    }
    return at;
  }

  private int elementValueEnd(int value) {
    return switch (readByte(value)) {
      case 'e' -> value + 5;
      case '@' -> annotationEnd(value + 1);
      case '[' -> {
        int at = value + 3;
        for (int left = readUnsignedShort(at - 2); left > 0; left--) {
          at = elementValueEnd(at);
        }
        yield at;
      }
      default -> value + 3;
    };
  }

  int memberEnd(int member) {
    int at = member + MEMBER_ATTRIBUTES_OFFSET + 2;
    for (int left = readUnsignedShort(at - 2); left > 0; left--) {
      at = attributeEnd(at);
    }
    return at;
  }
}
