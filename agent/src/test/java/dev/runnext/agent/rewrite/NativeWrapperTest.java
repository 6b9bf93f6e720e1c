package dev.runnext.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

class NativeWrapperTest {
  public static class Natives {
    public static native long mix(int a, long b, double c);

    @Deprecated(since = "1")
    @SafeVarargs
    public final synchronized native <T> void generic(@Deprecated T... values) throws IOException;
  }

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.V1_1, Opcodes.V1_5, Opcodes.V1_6, Opcodes.V1_7, Opcodes.V25})
  void theHooksBracketACallThatThrows(int version) throws Exception {
    ClassNode node = Classes.parse(Classes.bytesOf(Natives.class));
    node.version = version;
    Class<?> type = Classes.load(Rewriters.NATIVES.wrap(write(node)));
    Object instance = type.getConstructor().newInstance();
    Method generic = type.getMethod("generic", Object[].class);
    Hook.NATIVE_EVENTS.clear();
    assertThatThrownBy(() -> generic.invoke(instance, (Object) null))
        .cause()
        .isInstanceOf(UnsatisfiedLinkError.class)
        .hasMessageContaining(NativeWrapper.PREFIX + "generic");
    assertThat(Hook.NATIVE_EVENTS).containsExactly("enter", "exit");
  }

  @Test
  void argumentsAndTheResultPassThrough() throws Exception {
    ClassNode node = Classes.parse(Rewriters.NATIVES.wrap(Classes.bytesOf(Natives.class)));
    MethodNode target =
        node.methods.stream()
            .filter(m -> m.name.equals(NativeWrapper.PREFIX + "mix"))
            .findFirst()
            .orElseThrow();
    target.access &= ~Opcodes.ACC_NATIVE;
    target.visitVarInsn(Opcodes.LLOAD, 1);
    target.visitVarInsn(Opcodes.DLOAD, 3);
    target.visitInsn(Opcodes.D2L);
    target.visitInsn(Opcodes.LSUB);
    target.visitInsn(Opcodes.LRETURN);
    target.visitMaxs(4, 5);
    Method mix = Classes.load(write(node)).getMethod("mix", int.class, long.class, double.class);
    Hook.NATIVE_EVENTS.clear();
    assertThat(mix.invoke(null, 1, 50L, 8.0)).isEqualTo(42L);
    assertThat(Hook.NATIVE_EVENTS).containsExactly("enter", "exit");
  }

  @Test
  void theWrapperKeepsEverythingButTheNativeFlag() throws Exception {
    Class<?> type = Classes.load(Rewriters.NATIVES.wrap(Classes.bytesOf(Natives.class)));
    Method before = Natives.class.getMethod("generic", Object[].class);
    Method after = type.getMethod("generic", Object[].class);
    assertThat(after.toGenericString()).isEqualTo(before.toGenericString().replace("native ", ""));
    assertThat(after.getAnnotations()).isNotEmpty().isEqualTo(before.getAnnotations());
    assertThat(after.getParameterAnnotations()).isDeepEqualTo(before.getParameterAnnotations());
    assertThat(
            type.getDeclaredMethod(NativeWrapper.PREFIX + "generic", Object[].class).getModifiers())
        .isEqualTo(Modifier.PRIVATE | Modifier.NATIVE | Opcodes.ACC_SYNTHETIC);
  }

  @Test
  void theWrapperKeepsTheNamesOfParameters() throws Exception {
    ClassNode node = Classes.parse(Classes.bytesOf(Natives.class));
    node.methods.stream()
        .filter(m -> m.name.equals("generic"))
        .forEach(m -> m.visitParameter("values", 0));
    Class<?> type = Classes.load(Rewriters.NATIVES.wrap(write(node)));

    assertThat(type.getMethod("generic", Object[].class).getParameters()[0].getName())
        .isEqualTo("values");
  }

  @Test
  void aClassWithNothingToWrapIsLeftAlone() throws IOException {
    assertThat(Rewriters.NATIVES.wrap(Classes.bytesOf(Hook.class))).isNull();
    assertThat(Rewriters.NATIVES.wrap(Rewriters.NATIVES.wrap(Classes.bytesOf(Natives.class))))
        .isNull();
  }

  private static byte[] write(ClassNode node) {
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    return writer.toByteArray();
  }
}
