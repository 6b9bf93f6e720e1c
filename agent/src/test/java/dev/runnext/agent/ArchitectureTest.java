package dev.runnext.agent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** Holds the direction of the arrows in docs/architecture.md. */
class ArchitectureTest {
  private static final String INTERNAL = "dev.runnext.internal.";
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.runnext");

  @Test
  void noPackagesDependOnEachOtherInACircle() {
    slices().matching("dev.runnext.(**)").should().beFreeOfCycles().check(CODE);
  }

  @Test
  void theSchedulerKnowsOnlyTheJdk() {
    usesOnly(INTERNAL + "sched", INTERNAL + "jdk");
    usesOnly(INTERNAL + "jdk", INTERNAL + "jdk");
  }

  @Test
  void theRuntimeDoesNotKnowTheAgent() {
    usesOnly(INTERNAL + ".", INTERNAL + ".");
  }

  @Test
  void thePublicApiStandsAlone() {
    noClasses()
        .that()
        .resideInAPackage("dev.runnext")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(INTERNAL + ".", "dev.runnext.agent..", "jdk.internal..")
        .check(CODE);
  }

  @Test
  void onlyOnePackageOfTheRuntimeTouchesTheJdksPrivateState() {
    noClasses()
        .that()
        .resideOutsideOfPackages(INTERNAL + "jdk", "dev.runnext.agent.launch")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("jdk.internal.access", "jdk.internal.misc")
        .check(CODE);
  }

  private static void usesOnly(String user, String used) {
    classes()
        .that()
        .resideInAPackage(user)
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(user, used, "java..", "javax..", "jdk..", "sun..", "org.jspecify..", "")
        .check(CODE);
  }
}
