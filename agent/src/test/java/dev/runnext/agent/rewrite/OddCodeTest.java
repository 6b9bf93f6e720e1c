package dev.runnext.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

class OddCodeTest {
  static IntStream versions() {
    return IntStream.concat(
        IntStream.of(Opcodes.V1_1), IntStream.rangeClosed(Opcodes.V1_2, Opcodes.V25));
  }

  @ParameterizedTest
  @MethodSource("versions")
  void aLoopWithAFullOperandStackRunsInEveryVersion(int version) throws Exception {
    byte[] original =
        Classes.build(
            version,
            code -> {
              code.visitInsn(Opcodes.ICONST_0);
              Label header = Classes.mark(code);
              code.visitVarInsn(Opcodes.ILOAD, 0);
              code.visitInsn(Opcodes.IADD);
              Classes.repeatFrom(code, header);
              code.visitInsn(Opcodes.IRETURN);
            });
    assertSameResult(original, 1 + 10);
    assertThat(Classes.parse(Classes.rewrite(original)).version).isEqualTo(version);
  }

  @ParameterizedTest
  @ValueSource(ints = {Opcodes.V1_1, Opcodes.V1_4, Opcodes.V1_6})
  void aBackwardSubroutineCallIsNoLoop(int version) throws Exception {
    assertSameResult(
        Classes.build(
            version,
            code -> {
              Label header = new Label();
              code.visitJumpInsn(Opcodes.GOTO, header);
              Label subroutine = Classes.mark(code);
              code.visitVarInsn(Opcodes.ASTORE, 300);
              code.visitIincInsn(0, -1);
              code.visitVarInsn(Opcodes.RET, 300);
              code.visitLabel(header);
              code.visitJumpInsn(Opcodes.JSR, subroutine);
              Classes.repeatFrom(code, header);
              Classes.finish(code);
            }),
        1 + 5);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void switchesLoopAtEveryAlignment(int padding) throws Exception {
    assertSameResult(
        Classes.build(code -> {
          Label second = new Label();
          Label third = new Label();
          Label end = new Label();
          Classes.pad(code, padding);
          Label first = countDown(code);
          code.visitTableSwitchInsn(8, 9, second, first, first);
          code.visitLabel(second);
          countDown(code);
          code.visitLookupSwitchInsn(second, new int[] {-5, 2}, new Label[] {end, third});
          code.visitLabel(third);
          countDown(code);
          code.visitLookupSwitchInsn(end, new int[0], new Label[0]);
          code.visitLabel(end);
          Classes.finish(code);
        }),
        1 + 3 + 5);
  }

  @Test
  void anUninitialisedObjectSurvivesALoop() throws Exception {
    assertSameResult(
        Classes.build(code -> {
          code.visitTypeInsn(Opcodes.NEW, "java/lang/Object");
          Classes.repeatFrom(code, Classes.mark(code));
          code.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
          Classes.finish(code);
        }),
        1 + 10);
  }

  @Test
  void aWideBackwardJumpIsChecked() throws Exception {
    assertSameResult(
        Classes.build(
            Opcodes.V1_5,
            code -> {
              Label end = new Label();
              Label header = Classes.mark(code);
              Classes.pad(code, 40_000);
              countDown(code);
              code.visitJumpInsn(Opcodes.IFEQ, end);
              code.visitJumpInsn(Opcodes.GOTO, header);
              code.visitLabel(end);
              Classes.finish(code);
            }),
        1 + 9);
  }

  private static Label countDown(MethodVisitor code) {
    Label start = Classes.mark(code);
    code.visitIincInsn(0, -1);
    code.visitVarInsn(Opcodes.ILOAD, 0);
    return start;
  }

  private static void assertSameResult(byte[] original, int checks) throws Exception {
    Hook.checks = 0;
    assertThat(Classes.run(Classes.rewrite(original), 10)).isEqualTo(Classes.run(original, 10));
    assertThat(Hook.checks).isEqualTo(checks);
  }
}
