package dev.runnext.agent.rewrite;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Picks methods out of a class, by the numbers that {@link ClassEditor} gives them. */
public final class MethodFinder {
  private final ClassFile file;

  /** By method. It is read when first needed. */
  private final @Nullable Code[] code;

  /** Takes the class as the editor found it. */
  public MethodFinder(ClassEditor editor) {
    file = editor.file;
    code = new Code[file.methods.length];
  }

  /** Takes a name and descriptor, or a name alone for every overload. */
  public List<Integer> named(String method) {
    int split = method.indexOf('(');
    String name = split < 0 ? method : method.substring(0, split);
    List<Integer> found = new ArrayList<>();
    for (int i = 0; i < file.methods.length; i++) {
      if (file.isNamed(file.methods[i], name)
          && (split < 0 || file.nameAndDescriptor(file.methods[i]).equals(method))) {
        found.add(i);
      }
    }
    return found;
  }

  public List<Integer> callersOf(String owner, String name) {
    boolean[] wanted = new boolean[file.constants.length];
    for (int index : ConstantPool.methodReferences(file)) {
      wanted[index] = new Member(file, index).is(owner, name);
    }
    return callersOf(wanted);
  }

  /** The methods that call the class's own native methods. Initialisers are left out. */
  public List<Integer> callersOfNatives() {
    Set<String> natives = new HashSet<>();
    for (int method : file.methods) {
      if (file.isNative(method)) {
        natives.add(file.nameAndDescriptor(method));
      }
    }
    boolean[] wanted = new boolean[file.constants.length];
    String self = file.internalName();
    for (int index : ConstantPool.methodReferences(file)) {
      Member callee = new Member(file, index);
      wanted[index] = callee.belongsTo(self) && natives.contains(callee.nameAndDescriptor());
    }
    List<Integer> callers = new ArrayList<>();
    for (int caller : callersOf(wanted)) {
      if (!file.name(file.methods[caller]).startsWith("<")) {
        callers.add(caller);
      }
    }
    return callers;
  }

  private List<Integer> callersOf(boolean[] wantedConstants) {
    List<Integer> found = new ArrayList<>();
    for (int i = 0; i < code.length; i++) {
      Code method = code[i] != null ? code[i] : file.code(file.methods[i]);
      code[i] = method;
      if (method != null && callsAny(method, wantedConstants)) {
        found.add(i);
      }
    }
    return found;
  }

  private static boolean callsAny(Code method, boolean[] wantedConstants) {
    for (int pc : method.calls) {
      if (wantedConstants[method.operand(pc)]) {
        return true;
      }
    }
    return false;
  }
}
