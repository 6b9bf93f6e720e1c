package dev.runnext.agent.rewrite;

import dev.runnext.internal.jdk.Reflected;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Brackets each native method with the hook's {@code enterNative()} and {@code exitNative()}. The
 * method becomes a Java method that calls a private native one, named with {@link #PREFIX}. The JVM
 * links that to the original native code once the prefix is set with {@code
 * Instrumentation.setNativeMethodPrefix}. Thread-safe.
 */
public final class NativeWrapper {
  /** The prefix of the renamed methods. YourKit uses the same one. */
  public static final String PREFIX = Reflected.NATIVE_PREFIX;

  private final String hookOwner;

  /** Creates a wrapper whose hooks are static methods of the named class. */
  public NativeWrapper(String hookOwnerInternalName) {
    this.hookOwner = hookOwnerInternalName;
  }

  /** Returns the class with its native methods wrapped, or null if it has none to wrap. */
  public byte @Nullable [] wrap(byte[] classFile) {
    ClassFile file = new ClassFile(classFile);
    List<Integer> natives = unwrappedNatives(file);
    if (natives.isEmpty()) {
      return null;
    }
    ClassEditor forwarding = new ClassEditor(file);
    for (int method : natives) {
      forward(forwarding, method);
    }
    ClassEditor bracketed = new ClassEditor(forwarding.toBytes());
    for (int method : natives) {
      Objects.requireNonNull(bracketed.edit(method))
          .bracket(hook(bracketed, "enterNative"), hook(bracketed, "exitNative"));
    }
    return bracketed.toBytes();
  }

  /** Leaves out any whose prefixed name is taken. */
  private static List<Integer> unwrappedNatives(ClassFile file) {
    List<Integer> natives = new ArrayList<>();
    Set<String> taken = null;
    for (int i = 0; i < file.methods.length; i++) {
      int method = file.methods[i];
      if (file.isNative(method) && !file.name(method).startsWith(PREFIX)) {
        taken = taken != null ? taken : declaredMethods(file);
        if (!taken.contains(PREFIX.concat(file.nameAndDescriptor(method)))) {
          natives.add(i);
        }
      }
    }
    return natives;
  }

  private static Set<String> declaredMethods(ClassFile file) {
    Set<String> methods = new HashSet<>();
    for (int method : file.methods) {
      methods.add(file.nameAndDescriptor(method));
    }
    return methods;
  }

  private static void forward(ClassEditor editor, int method) {
    ClassFile file = editor.file;
    int at = file.methods[method];
    String renamed = PREFIX.concat(file.name(at));
    String descriptor = file.descriptor(at);
    int staticFlag = file.access(at) & Opcodes.ACC_STATIC;
    Assembler body = editor.newCode();
    int slot = staticFlag != 0 ? 0 : body.load(Descriptors.OBJECT, 0);
    for (String parameter : Descriptors.parameters(descriptor)) {
      slot = body.load(parameter, slot);
    }
    // Unlike invokevirtual, invokespecial reaches a private method in every class-file version.
    int invoke = staticFlag != 0 ? Opcodes.INVOKESTATIC : Opcodes.INVOKESPECIAL;
    body.call(invoke, file.internalName(), renamed, descriptor, /* isInterface= */ false);
    body.returnValue(Descriptors.result(descriptor));
    editor.implement(method, body);
    int flags = Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC | Opcodes.ACC_NATIVE | staticFlag;
    editor.addMethod(flags, renamed, descriptor, null);
  }

  private Assembler hook(ClassEditor editor, String name) {
    Assembler call = editor.newCode();
    call.callStatic(hookOwner, name, "()V");
    return call;
  }
}
