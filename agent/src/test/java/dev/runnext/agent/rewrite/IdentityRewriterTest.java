package dev.runnext.agent.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Opcodes;

class IdentityRewriterTest {
  private static final String HEIR = "dev/runnext/agent/rewrite/RandomMethod$Heir";

  @ParameterizedTest
  @ValueSource(strings = {"java/lang/Thread", HEIR})
  void eachCallGoesThroughTheHookOnce(String owner) throws Exception {
    assertThat(identitiesAsked(Rewriters.IDENTITY.apply(calling(100, owner)))).isEqualTo(1);
  }

  @Test
  void aFullMethodStillHasItsDirectCallRedirected() throws Exception {
    byte[] full = calling(Layout.LENGTH_LIMIT, "java/lang/Thread", HEIR);
    assertThat(identitiesAsked(Rewriters.IDENTITY.apply(full))).isEqualTo(1);
  }

  @Test
  void aClassThatIsCutShortComesBackAsItIs() {
    byte[] whole = calling(100, "java/lang/Thread");
    for (int length = 0; length < whole.length - 2; length++) {
      byte[] cut = Arrays.copyOf(whole, length);
      assertThat(Rewriters.IDENTITY.apply(cut)).isSameAs(cut);
    }
  }

  private static int identitiesAsked(byte[] built) throws ReflectiveOperationException {
    Hook.identities = 0;
    Classes.run(built, 0);
    return Hook.identities;
  }

  private static byte[] calling(int length, String... owners) {
    return Classes.build(code -> {
      for (String owner : owners) {
        code.visitMethodInsn(
            Opcodes.INVOKESTATIC, owner, "currentThread", "()Ljava/lang/Thread;", false);
        code.visitInsn(Opcodes.POP);
      }
      Classes.pad(code, length - 4 * owners.length - 2);
      Classes.finish(code);
    });
  }
}
