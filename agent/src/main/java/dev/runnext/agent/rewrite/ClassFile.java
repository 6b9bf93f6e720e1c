package dev.runnext.agent.rewrite;

import org.objectweb.asm.ClassReader;

/** A class file whose methods have been located but not decoded. */
final class ClassFile extends ClassReader {
  static final int CONSTANT_COUNT_OFFSET = 8;
  static final int ATTRIBUTE_HEADER_SIZE = 6;
  private static final int MEMBER_ATTRIBUTES_OFFSET = 6;

  final byte[] bytes;

  /** The offset of each {@code method_info}. */
  final int[] methods;

  private final char[] scratch;

  ClassFile(byte[] bytes) {
    super(bytes);
    this.bytes = bytes;
    scratch = new char[getMaxStringLength()];
    int at = header + 8 + 2 * readUnsignedShort(header + 6);
    int fields = readUnsignedShort(at);
    at += 2;
    for (int i = 0; i < fields; i++) {
      at = memberEnd(at);
    }
    methods = new int[readUnsignedShort(at)];
    at += 2;
    for (int i = 0; i < methods.length; i++) {
      methods[i] = at;
      at = memberEnd(at);
    }
  }

  /** Returns the text of the constant whose index is stored at this offset. */
  String text(int at) {
    return readUTF8(at, scratch);
  }

  /** Compares lengths first, so that most constants are never decoded. */
  boolean textIs(int at, String ascii) {
    return readUnsignedShort(constant(at)) == ascii.length() && text(at).equals(ascii);
  }

  /** Returns the offset of the contents of the constant whose index is stored at this offset. */
  int constant(int at) {
    return getItem(readUnsignedShort(at));
  }

  int access(int method) {
    return readUnsignedShort(method);
  }

  String name(int method) {
    return text(method + 2);
  }

  String nameAndDescriptor(int method) {
    return name(method).concat(text(method + 4));
  }

  /** Returns the offset of a method's attribute, or 0 if it has none of that name. */
  int attribute(int method, String name) {
    int at = method + MEMBER_ATTRIBUTES_OFFSET + 2;
    for (int left = readUnsignedShort(at - 2); left > 0; left--) {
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

  private int memberEnd(int member) {
    int at = member + MEMBER_ATTRIBUTES_OFFSET + 2;
    for (int left = readUnsignedShort(at - 2); left > 0; left--) {
      at = attributeEnd(at);
    }
    return at;
  }
}
