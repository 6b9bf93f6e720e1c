package dev.runnext.agent.rewrite;

import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Brackets each native method with the hook's {@code enterNative()} and {@code exitNative()}. The
 * method becomes a Java method that calls a private native one, named with {@link #PREFIX}. The JVM
 * links that to the original native code once the prefix is set with {@code
 * Instrumentation.setNativeMethodPrefix}. Thread-safe.
 */
public final class NativeWrapper {
  /** The prefix of the renamed methods. YourKit uses the same one. */
  public static final String PREFIX = "$$YJP$$";

  private final String hookOwner;

  /** Creates a wrapper whose hooks are static methods of the named class. */
  public NativeWrapper(String hookOwnerInternalName) {
    this.hookOwner = hookOwnerInternalName;
  }

  /** Returns the class with its native methods wrapped, or null if it has none to wrap. */
  public byte @Nullable [] wrap(byte[] classFile) {
    ClassFile file = new ClassFile(classFile);
    Set<String> natives = unwrappedNatives(file);
    if (natives.isEmpty()) {
      return null;
    }
    ClassWriter writer = new ClassWriter(file, 0);
    file.accept(new Renamer(writer, natives), 0);
    return writer.toByteArray();
  }

  /** Returns names with descriptors, leaving out any whose prefixed name is taken. */
  private static Set<String> unwrappedNatives(ClassFile file) {
    Set<String> natives = new HashSet<>();
    for (int method : file.methods) {
      if ((file.access(method) & Opcodes.ACC_NATIVE) != 0
          && !file.name(method).startsWith(PREFIX)) {
        natives.add(file.nameAndDescriptor(method));
      }
    }
    for (int i = 0; i < file.methods.length && !natives.isEmpty(); i++) {
      if (file.name(file.methods[i]).startsWith(PREFIX)) {
        natives.remove(file.nameAndDescriptor(file.methods[i]).substring(PREFIX.length()));
      }
    }
    return natives;
  }

  private final class Renamer extends ClassVisitor {
    private final Set<String> natives;
    private String owner = "";
    private boolean hasFrames;

    Renamer(ClassVisitor next, Set<String> natives) {
      super(Opcodes.ASM9, next);
      this.natives = natives;
    }

    @Override
    public void visit(
        int version,
        int access,
        String name,
        @Nullable String signature,
        @Nullable String superName,
        String @Nullable [] interfaces) {
      owner = name;
      hasFrames = (version & 0xFFFF) >= Opcodes.V1_6;
      super.visit(version, access, name, signature, superName, interfaces);
    }

    @Override
    public MethodVisitor visitMethod(
        int access,
        String name,
        String descriptor,
        @Nullable String signature,
        String @Nullable [] exceptions) {
      if (!natives.contains(name.concat(descriptor))) {
        return super.visitMethod(access, name, descriptor, signature, exceptions);
      }
      MethodVisitor wrapper =
          super.visitMethod(access & ~Opcodes.ACC_NATIVE, name, descriptor, signature, exceptions);
      String renamed = PREFIX.concat(name);
      int staticFlag = access & Opcodes.ACC_STATIC;
      int flags = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC | Opcodes.ACC_NATIVE | staticFlag;
      super.visitMethod(flags, renamed, descriptor, null, null).visitEnd();
      // The body comes last, once the reader has passed on the annotations and other attributes.
      return new MethodVisitor(Opcodes.ASM9, wrapper) {
        @Override
        public void visitEnd() {
          writeBody(wrapper, staticFlag != 0, renamed, descriptor);
          super.visitEnd();
        }
      };
    }

    private void writeBody(MethodVisitor body, boolean isStatic, String target, String descriptor) {
      Label start = new Label();
      Label end = new Label();
      Label handler = new Label();
      body.visitCode();
      body.visitTryCatchBlock(start, end, handler, null);
      callHook(body, "enterNative");
      body.visitLabel(start);
      int slots = loadArguments(body, isStatic, descriptor);
      // Unlike invokevirtual, invokespecial reaches a private method in every class-file version.
      int invoke = isStatic ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL;
      body.visitMethodInsn(invoke, owner, target, descriptor, false);
      body.visitLabel(end);
      callHook(body, "exitNative");
      Type result = Type.getReturnType(descriptor);
      body.visitInsn(result.getOpcode(Opcodes.IRETURN));
      body.visitLabel(handler);
      if (hasFrames) {
        body.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {"java/lang/Throwable"});
      }
      callHook(body, "exitNative");
      body.visitInsn(Opcodes.ATHROW);
      body.visitMaxs(Math.max(1, Math.max(slots, result.getSize())), slots);
    }

    private void callHook(MethodVisitor body, String name) {
      body.visitMethodInsn(Opcodes.INVOKESTATIC, hookOwner, name, "()V", false);
    }
  }

  /** Returns the number of slots loaded. */
  private static int loadArguments(MethodVisitor body, boolean isStatic, String descriptor) {
    int slot = 0;
    if (!isStatic) {
      body.visitVarInsn(Opcodes.ALOAD, slot++);
    }
    for (Type argument : Type.getArgumentTypes(descriptor)) {
      body.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
      slot += argument.getSize();
    }
    return slot;
  }
}
