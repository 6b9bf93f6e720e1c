package dev.runnext.agent.rewrite;

import static dev.runnext.internal.preempt.CheckKind.INNER_LOOP;
import static dev.runnext.internal.preempt.CheckKind.OUTER_LOOP;
import static dev.runnext.internal.preempt.CheckKind.PROLOGUE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnext.internal.preempt.CheckKind;
import java.io.IOException;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

class PlacementTest {
  @Target(ElementType.TYPE_USE)
  @interface Marked {
    String[] value() default {};
  }

  static class Shapes {
    static final long START = System.nanoTime();

    int leaf(int n) {
      return n > 0 ? n : -n;
    }

    int caller(int n) {
      return leaf(n);
    }

    void nest(int[][] rows) {
      for (int[] row : rows) {
        for (int i = 0; i < row.length; i++) {
          row[i]++;
        }
      }
    }

    void continued(int n) {
      while (n-- > 0) {
        if (n == 5) {
          continue;
        }
        n--;
      }
    }

    void sharedHeader(int n) {
      while (true) {
        while (n > 9) {
          n--;
        }
        for (int i = 0; i < 3; i++) {
          n += i;
        }
        n++;
      }
    }

    void exitsToOuterHeader(int n, int m) {
      while (n-- > 0) {
        for (int i = 0; i < 3; i++) {
          m += i;
        }
        while (m > 0) {
          m--;
        }
      }
    }

    int locked(int n) {
      synchronized (this) {
        return leaf(n);
      }
    }

    void annotated(Object value, int n) {
      while (n-- > 0) {
        try {
          @Marked({"a", "b"})
          String text = (@Marked String) value;
          value = new @Marked StringBuilder(n > 3 ? text : "");
        } catch (@Marked ClassCastException e) {
          value = value instanceof @Marked List<?>;
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "leaf, ''",
    "<init>, ''",
    "<clinit>, ''",
    "caller, PROLOGUE",
    "locked, PROLOGUE",
    "nest, PROLOGUE INNER_LOOP OUTER_LOOP",
    "continued, PROLOGUE INNER_LOOP INNER_LOOP",
    "sharedHeader, PROLOGUE INNER_LOOP INNER_LOOP OUTER_LOOP",
    "exitsToOuterHeader, PROLOGUE INNER_LOOP INNER_LOOP INNER_LOOP"
  })
  void eachShapeGetsItsChecks(String method, String expected) throws IOException {
    List<CheckKind> kinds = Classes.kinds(Classes.rewrite(Classes.bytesOf(Shapes.class)), method);
    assertThat(String.join(" ", kinds.stream().map(Enum::name).toList())).isEqualTo(expected);
  }

  @Test
  void rotatedLoopsNestLikeOthers() {
    byte[] original =
        Classes.build(code -> {
          Label outerTest = new Label();
          Label innerTest = new Label();
          code.visitJumpInsn(Opcodes.GOTO, outerTest);
          Label outerBody = Classes.mark(code);
          code.visitJumpInsn(Opcodes.GOTO, innerTest);
          Label innerBody = Classes.mark(code);
          Classes.pad(code, 1);
          code.visitLabel(innerTest);
          Classes.repeatFrom(code, innerBody);
          code.visitLabel(outerTest);
          Classes.repeatFrom(code, outerBody);
          Classes.finish(code);
        });
    assertThat(Classes.kinds(Classes.rewrite(original), "run"))
        .containsExactly(PROLOGUE, INNER_LOOP, OUTER_LOOP);
  }

  @Test
  void intrinsicsGetNoCheck() throws IOException {
    byte[] rewritten = Classes.rewrite(Classes.bytesOf(Integer.class));
    assertThat(Classes.kinds(rewritten, "reverse")).isEmpty();
    assertThat(Classes.kinds(rewritten, "decode")).containsExactly(PROLOGUE);
  }

  @Test
  void everySiteIsReported() {
    Set<Integer> sites = new HashSet<>();
    new CheckInserter(Hook.NAME, sites::add).insert(Classes.build(PlacementTest::loop));
    assertThat(sites)
        .containsExactlyInAnyOrder(PROLOGUE.site("Built", "run"), INNER_LOOP.site("Built", "run"));
  }

  @Test
  void aSecondPassChangesNothing() throws IOException {
    byte[] once = Classes.INSERTER.insert(Classes.bytesOf(Shapes.class)).bytes();
    assertThat(Classes.INSERTER.insert(once).bytes()).isNull();
  }

  @Test
  void framesLinesVariablesAndTypeAnnotationsFollowTheirInstructions() throws IOException {
    byte[] original = Classes.bytesOf(Shapes.class);
    assertThat(Rewriters.listing(original)).contains("LOCAL_VARIABLE", "CAST", "INSTANCEOF");
    Rewriters.assertOnlyHooksDiffer(original, Classes.rewrite(original));
  }

  @Test
  void thePrologueHasTheFirstLineButLiesOutsideEveryTryRange() {
    byte[] original =
        Classes.build(code -> {
          Label start = new Label();
          Label handler = new Label();
          code.visitTryCatchBlock(start, handler, handler, null);
          code.visitLabel(start);
          code.visitLineNumber(7, start);
          loop(code);
          code.visitLabel(handler);
          Classes.finish(code);
        });
    MethodNode run = Classes.method(Classes.rewrite(original), "run");
    assertThat(run.instructions.get(1).getType()).isEqualTo(AbstractInsnNode.LINE);
    assertThat(run.instructions.get(3)).matches(Classes::isCheck);
    assertThat(run.instructions.get(4)).isSameAs(run.tryCatchBlocks.get(0).start);
  }

  @Test
  void unknownCodeAttributesSurvive() {
    Attribute custom =
        new Attribute("Custom") {
          @Override
          public boolean isCodeAttribute() {
            return true;
          }

          @Override
          protected ByteVector write(
              ClassWriter writer, byte[] code, int length, int stack, int locals) {
            return new ByteVector().putByteArray(new byte[] {9, 8, 7, 6}, 0, 4);
          }
        };
    byte[] rewritten =
        Classes.rewrite(
            Classes.build(code -> {
              loop(code);
              code.visitAttribute(custom);
            }));
    assertThat(Classes.method(rewritten, "run").attrs)
        .extracting(a -> a.type)
        .containsExactly("Custom");
    assertThat(rewritten).containsSequence(0, 0, 0, 4, 9, 8, 7, 6);
  }

  @Test
  void aTruncatedClassIsRefused() throws IOException {
    byte[] whole = Classes.bytesOf(Shapes.class);
    assertThatThrownBy(() -> Classes.INSERTER.insert(Arrays.copyOf(whole, whole.length - 200)))
        .isInstanceOf(RuntimeException.class);
  }

  private static void loop(MethodVisitor code) {
    Classes.repeatFrom(code, Classes.mark(code));
    Classes.finish(code);
  }
}
