package dev.runnext.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;

class SizeLimitTest {
  @ParameterizedTest
  @CsvSource({
    "7982, PROLOGUE INNER_LOOP OUTER_LOOP",
    "7983, PROLOGUE INNER_LOOP",
    "7994, PROLOGUE",
    "7995, ''",
    "8000, ''",
    "8001, PROLOGUE INNER_LOOP OUTER_LOOP",
    "65517, PROLOGUE INNER_LOOP OUTER_LOOP",
    "65518, PROLOGUE INNER_LOOP",
    "65530, ''"
  })
  void checksGiveWayToTheCompilersAndTheClassFilesLimit(int size, String expected)
      throws Exception {
    byte[] original =
        Classes.build(code -> {
          Classes.pad(code, size - 17);
          Label outer = Classes.mark(code);
          Classes.pad(code, 1);
          Classes.repeatFrom(code, Classes.mark(code));
          Classes.repeatFrom(code, outer);
          Classes.finish(code);
        });
    byte[] rewritten = Classes.rewrite(original);
    assertThat(String.join(" ", Classes.kinds(rewritten, "run").stream().map(Enum::name).toList()))
        .isEqualTo(expected);
    assertThat(Classes.INSERTER.insert(original).skippedMethods())
        .isEqualTo(expected.isEmpty() ? 1 : 0);
    assertThat(Classes.run(rewritten, 3)).isEqualTo(Classes.run(original, 3));
  }

  @ParameterizedTest
  @CsvSource({"32762, 2", "32763, 1"})
  void aCheckNeverOverflowsAShortJump(int distance, int checks) throws Exception {
    byte[] rewritten =
        Classes.rewrite(
            Classes.build(code -> {
              Label header = Classes.mark(code);
              Classes.pad(code, distance - 4);
              Classes.repeatFrom(code, header);
              Classes.finish(code);
            }));
    assertThat(Classes.kinds(rewritten, "run")).hasSize(checks);
    assertThat(Classes.run(rewritten, 3)).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "29, other, 1",
    "30, other, 0",
    "35, other, 0",
    "35, run, 1",
    "36, other, 1",
    "319, other, 1",
    "320, other, 0",
    "325, other, 0",
    "325, run, 1",
    "326, other, 1"
  })
  void onlyRecursionPushesALoopFreeMethodOverAnInliningLimit(int size, String callee, int checks) {
    byte[] original =
        Classes.build(code -> {
          Classes.pad(code, size - 5);
          code.visitVarInsn(Opcodes.ILOAD, 0);
          code.visitMethodInsn(Opcodes.INVOKESTATIC, "Built", callee, "(I)I", false);
          code.visitInsn(Opcodes.IRETURN);
        });
    assertThat(Classes.kinds(Classes.rewrite(original), "run")).hasSize(checks);
    assertThat(Classes.INSERTER.insert(original).skippedMethods()).isZero();
  }

  @Test
  void aFullConstantPoolIsRefused() {
    ClassReader reader =
        new ClassReader(
            Classes.build(code -> {
              Classes.repeatFrom(code, Classes.mark(code));
              Classes.finish(code);
            }));
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(writer, 0);
    for (int i = reader.getItemCount(); i < 65_530; i++) {
      writer.newConst(i);
    }
    assertThatThrownBy(() -> Classes.INSERTER.insert(writer.toByteArray()))
        .hasMessageContaining("constant pool");
  }
}
