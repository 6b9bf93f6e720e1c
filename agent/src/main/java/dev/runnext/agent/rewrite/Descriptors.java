package dev.runnext.agent.rewrite;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Reads and makes descriptors (JVMS 4.3). */
public final class Descriptors {
  public static final String OBJECT = "Ljava/lang/Object;";

  private Descriptors() {}

  public static String of(Method method) {
    StringBuilder text = new StringBuilder("(");
    for (Class<?> parameter : method.getParameterTypes()) {
      text.append(parameter.descriptorString());
    }
    return text.append(')').append(method.getReturnType().descriptorString()).toString();
  }

  public static String internalName(Class<?> type) {
    return type.getName().replace('.', '/');
  }

  public static List<String> parameters(String method) {
    List<String> types = new ArrayList<>();
    for (int at = 1; method.charAt(at) != ')'; at = end(method, at)) {
      types.add(method.substring(at, end(method, at)));
    }
    return types;
  }

  /** Returns a method's result type. A field's descriptor comes back as it is. */
  public static String result(String member) {
    if (member.charAt(0) != '(') {
      return member;
    }
    int at = 1;
    while (member.charAt(at) != ')') { // a class's name may have one too
      at = end(member, at);
    }
    return member.substring(at + 1);
  }

  /** In stack slots. */
  public static int size(String type) {
    return switch (type.charAt(0)) {
      case 'V' -> 0;
      case 'J', 'D' -> 2;
      default -> 1;
    };
  }

  /** Returns a reference type as the constant pool names it. */
  static String className(String type) {
    return type.charAt(0) == 'L' ? type.substring(1, type.length() - 1) : type;
  }

  /** Returns how far this type's load or return instruction lies from that of an int. */
  static int opcodeOffset(String type) {
    return switch (type.charAt(0)) {
      case 'J' -> 1;
      case 'F' -> 2;
      case 'D' -> 3;
      case 'L', '[' -> 4;
      case 'V' -> 5;
      default -> 0;
    };
  }

  private static int end(String descriptor, int start) {
    int at = start;
    while (descriptor.charAt(at) == '[') {
      at++;
    }
    int last = descriptor.charAt(at) == 'L' ? descriptor.indexOf(';', at) : at;
    if (last < 0) {
      throw new IllegalArgumentException("A descriptor is cut short");
    }
    return last + 1;
  }
}
