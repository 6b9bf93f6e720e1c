package dev.runnext.agent.patch;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Finds the methods that call their own class's natives. A loaded class cannot gain a method, so a
 * native of the JDK is hooked in its callers, which are thin wrappers. Initialisers are left out.
 */
final class NativeCallers extends ClassVisitor {
  private final String className;
  private final Set<String> natives = new HashSet<>();
  private final List<Call> calls = new ArrayList<>();

  private record Call(String caller, String callee) {}

  private NativeCallers(String className) {
    super(Opcodes.ASM9);
    this.className = className;
  }

  /** Returns each one's name and descriptor. */
  static Set<String> in(ClassReader reader) {
    NativeCallers scan = new NativeCallers(reader.getClassName());
    reader.accept(scan, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    Set<String> callers = new HashSet<>();
    for (Call call : scan.calls) {
      if (scan.natives.contains(call.callee())) {
        callers.add(call.caller());
      }
    }
    return callers;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    String method = name + descriptor;
    if ((access & Opcodes.ACC_NATIVE) != 0) {
      natives.add(method);
    }
    if (name.startsWith("<")) {
      return null;
    }
    return new MethodVisitor(Opcodes.ASM9) {
      @Override
      public void visitMethodInsn(
          int opcode, String owner, String callee, String calleeDescriptor, boolean isInterface) {
        if (owner.equals(className)) {
          calls.add(new Call(method, callee + calleeDescriptor));
        }
      }
    };
  }
}
