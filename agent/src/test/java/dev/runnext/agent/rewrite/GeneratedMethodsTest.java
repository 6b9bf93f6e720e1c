package dev.runnext.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;

class GeneratedMethodsTest {
  private static final int COMPILE_LIMIT = 8_000;

  @Test
  void rewritingChangesNoResultAndChecksEveryBackEdge() {
    Seeds.forEach(
        Seeds.COUNT,
        seed -> {
          byte[] original = RandomMethod.build(seed);
          assertThat(uncheckedBackEdges(assertEquivalent(original))).isZero();
        });
  }

  /** The limits of compilation, of a short jump, and of a method. */
  @ParameterizedTest
  @ValueSource(ints = {COMPILE_LIMIT, Short.MAX_VALUE + 200, Layout.LENGTH_LIMIT})
  void rewritingChangesNoResultNearASizeLimit(int limit) {
    Seeds.forEach(
        Seeds.COUNT / 10,
        seed -> {
          byte[] original = RandomMethod.buildOfLength(seed, limit - seed * 7 % 100);
          assertEquivalent(original);
          if (RandomMethod.length(original) <= COMPILE_LIMIT) {
            assertThat(RandomMethod.length(Classes.rewrite(original)))
                .isLessThanOrEqualTo(COMPILE_LIMIT);
          }
        });
  }

  private static byte[] assertEquivalent(byte[] original) throws ReflectiveOperationException {
    byte[] rewritten = Rewriters.applyAll(original);
    Rewriters.assertOnlyHooksDiffer(original, rewritten);
    assertThat(RandomMethod.behaviour(rewritten)).isEqualTo(RandomMethod.behaviour(original));
    return rewritten;
  }

  private static int uncheckedBackEdges(byte[] bytes) {
    Set<LabelNode> passed = new HashSet<>();
    int unchecked = 0;
    for (AbstractInsnNode instruction : Classes.method(bytes, "run").instructions) {
      if (instruction instanceof LabelNode label) {
        passed.add(label);
      } else if (targets(instruction).stream().anyMatch(passed::contains)
          && !Classes.isCheck(instruction.getPrevious())) {
        unchecked++;
      }
    }
    return unchecked;
  }

  private static List<LabelNode> targets(AbstractInsnNode instruction) {
    List<LabelNode> targets = new ArrayList<>();
    if (instruction instanceof JumpInsnNode jump && jump.getOpcode() != Opcodes.JSR) {
      targets.add(jump.label);
    } else if (instruction instanceof TableSwitchInsnNode table) {
      targets.add(table.dflt);
      targets.addAll(table.labels);
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      targets.add(lookup.dflt);
      targets.addAll(lookup.labels);
    }
    return targets;
  }
}
