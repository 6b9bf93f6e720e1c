package dev.runnext.agent.adopt;

import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Makes a class's calls of {@code Thread.currentThread} return the application's own thread. */
public final class IdentityRewriter implements UnaryOperator<byte[]> {
  private static final String NAME = "currentThread";
  private static final String DESCRIPTOR = "()Ljava/lang/Thread;";
  private static final int CONSTANT_UTF8 = 1;

  private final String hooks;

  /** Takes the internal name of the class with {@code currentThread()} and {@code visible}. */
  public IdentityRewriter(String hooks) {
    this.hooks = hooks;
  }

  /** Returns the same array if there is nothing to change, or the bytes are no class file. */
  @Override
  public byte[] apply(byte[] classFile) {
    try {
      ClassReader reader = new ClassReader(classFile);
      return mentionsName(reader) ? rewrite(reader) : classFile;
    } catch (RuntimeException e) {
      return classFile;
    }
  }

  /** Few classes do, and this looks at the constant pool alone. */
  private static boolean mentionsName(ClassReader reader) {
    for (int i = 1; i < reader.getItemCount(); i++) {
      int at = reader.getItem(i);
      if (at != 0 && reader.readByte(at - 1) == CONSTANT_UTF8 && isName(reader, at)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isName(ClassReader reader, int at) {
    boolean same = reader.readUnsignedShort(at) == NAME.length();
    for (int i = 0; same && i < NAME.length(); i++) {
      same = reader.readByte(at + 2 + i) == NAME.charAt(i);
    }
    return same;
  }

  private byte[] rewrite(ClassReader reader) {
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(Opcodes.ASM9, writer) {
          @Override
          public MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            return new Calls(super.visitMethod(access, name, descriptor, signature, exceptions));
          }
        },
        0);
    return writer.toByteArray();
  }

  private final class Calls extends MethodVisitor {
    Calls(MethodVisitor out) {
      super(Opcodes.ASM9, out);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      boolean matches =
          opcode == Opcodes.INVOKESTATIC && name.equals(NAME) && descriptor.equals(DESCRIPTOR);
      if (matches && owner.equals("java/lang/Thread")) {
        super.visitMethodInsn(opcode, hooks, name, descriptor, false);
        return;
      }
      super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
      // A subclass of Thread calls it by its own name. For any other method this changes nothing.
      if (matches && !owner.equals(hooks)) {
        super.visitMethodInsn(
            opcode, hooks, "visible", "(Ljava/lang/Thread;)Ljava/lang/Thread;", false);
      }
    }
  }
}
