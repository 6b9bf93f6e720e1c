package dev.runnext.agent.patch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.runnext.agent.rewrite.Descriptors;
import dev.runnext.agent.rewrite.RandomMethod;
import dev.runnext.agent.rewrite.RandomMethod.Tally;
import dev.runnext.agent.rewrite.Seeds;
import dev.runnext.internal.jdk.MissingHookException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The edits that patch the JDK, on generated methods. */
public class EditTest {
  private static final Hook.Source HOOKS = new Hook.Source(Hooks.class);
  private static final String ADD = Descriptors.internalName(Tally.class) + ".add";

  /** Each leaves the method's behaviour as it was. */
  public static final class Hooks {
    private static int entered;
    private static int exited;
    private static int intercepted;
    private static int redirected;

    private Hooks() {}

    public static void enter(int argument) {
      entered++;
    }

    public static void exit() {
      exited++;
    }

    public static boolean never() {
      return false;
    }

    public static boolean always() {
      return true;
    }

    public static int same(int value) {
      return value;
    }

    public static boolean addIfEven(long amount) {
      if (amount % 2 == 0) {
        intercepted++;
        Tally.INSTANCE.add(amount);
      }
      return amount % 2 == 0;
    }

    public static void add(Tally tally, long amount) {
      redirected++;
      tally.add(amount);
    }
  }

  @Test
  void editsOfOneMethodStackUpAndChangeNoResult() {
    Seeds.forEach(
        Seeds.COUNT,
        seed -> {
          byte[] original = RandomMethod.build(seed);
          byte[] patched =
              new ClassPatch("Built")
                  .edit("run", SiteEdit.intercept(ADD, HOOKS.get("addIfEven")))
                  .edit("run", Edit.divert(HOOKS.get("never"), HOOKS.get("same")))
                  .edit("run(I)I", Edit.filterResult(HOOKS.get("same")))
                  .editEveryMethod(SiteEdit.redirect(ADD, HOOKS.get("add")))
                  .edit("run", Edit.bracket(HOOKS.get("enter"), HOOKS.get("exit")))
                  .apply(original);
          Hooks.entered = 0;
          Hooks.exited = 0;
          List<String> behaviour = RandomMethod.behaviour(patched);
          assertThat(behaviour).isEqualTo(RandomMethod.behaviour(original));
          assertThat(List.of(Hooks.entered, Hooks.exited)).containsOnly(behaviour.size());
        });
    assertThat(List.of(Hooks.intercepted, Hooks.redirected)).allMatch(calls -> calls > Seeds.COUNT);
  }

  @Test
  void aDivertedMethodIsAsGoodAsReplaced() throws Exception {
    Hook same = HOOKS.get("same");
    List<String> replaced = behaviourWith(Edit.replace(same));
    assertThat(replaced).isNotEqualTo(behaviourWith(Edit.none())).startsWith("0 0 false");
    assertThat(behaviourWith(Edit.divert(HOOKS.get("always"), same))).isEqualTo(replaced);
  }

  @Test
  void anEditWithNoPlaceFailsVerification() {
    Edit absentCall = SiteEdit.redirect("Built.absent", HOOKS.get("exit"));
    for (ClassPatch patch :
        List.of(
            new ClassPatch("Built").edit("absent", Edit.none()),
            new ClassPatch("Built").edit("run(J)I", Edit.none()),
            new ClassPatch("Built").edit("run", absentCall),
            new ClassPatch("Built").editEveryMethod(absentCall))) {
      patch.required = true;
      patch.apply(RandomMethod.build(1));
      assertThatThrownBy(patch::verify).isInstanceOf(MissingHookException.class);
    }
  }

  private static List<String> behaviourWith(Edit edit) throws ReflectiveOperationException {
    ClassPatch patch = new ClassPatch("Built").edit("run", edit);
    byte[] patched = patch.apply(RandomMethod.build(1));
    patch.verify();
    return RandomMethod.behaviour(patched);
  }
}
