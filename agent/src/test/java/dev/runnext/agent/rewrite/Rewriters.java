package dev.runnext.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.util.TraceClassVisitor;

/** Applies all that an application's class goes through, and has ASM undo it again. */
final class Rewriters {
  static final IdentityRewriter IDENTITY = new IdentityRewriter(Hook.NAME);
  static final NativeWrapper NATIVES = new NativeWrapper(Hook.NAME);

  private Rewriters() {}

  /** In the order of the agent's transformers. */
  static byte[] applyAll(byte[] original) {
    byte[] wrapped = Objects.requireNonNullElse(NATIVES.wrap(original), original);
    return Classes.rewrite(IDENTITY.apply(wrapped));
  }

  /** Stack sizes may differ too. */
  static void assertOnlyHooksDiffer(byte[] original, byte[] rewritten) {
    byte[] expected = withoutHooks(original);
    byte[] actual = withoutHooks(rewritten);
    if (!Arrays.equals(actual, expected)) {
      assertThat(listing(actual)).isEqualTo(listing(expected));
    }
  }

  private static byte[] withoutHooks(byte[] bytes) {
    ClassNode node = Classes.parse(bytes);
    for (MethodNode method : List.copyOf(node.methods)) {
      if (method.name.startsWith(NativeWrapper.PREFIX)) {
        unwrap(node, method);
      }
    }
    for (MethodNode method : node.methods) {
      method.maxStack = 1_000;
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call && call.owner.equals(Hook.NAME)) {
          remove(call, method);
        }
      }
    }
    // The prologue splits label 0 in two; writing the class joins them again.
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    return writer.toByteArray();
  }

  private static void remove(MethodInsnNode hook, MethodNode method) {
    if (hook.name.equals("currentThread")) {
      hook.owner = "java/lang/Thread";
      return;
    }
    if (Classes.isCheck(hook)) {
      method.instructions.remove(hook.getPrevious());
    }
    method.instructions.remove(hook);
  }

  private static void unwrap(ClassNode node, MethodNode renamed) {
    node.methods.remove(renamed);
    for (MethodNode method : node.methods) {
      if (renamed.name.equals(NativeWrapper.PREFIX + method.name)
          && renamed.desc.equals(method.desc)) {
        method.access |= Opcodes.ACC_NATIVE;
        method.instructions.clear();
        method.tryCatchBlocks.clear();
      }
    }
  }

  static String listing(byte[] bytes) {
    StringWriter text = new StringWriter();
    new ClassReader(bytes).accept(new TraceClassVisitor(new PrintWriter(text)), 0);
    return text.toString();
  }
}
