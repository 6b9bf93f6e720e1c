package dev.runnext.agent;

import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

/**
 * A transformer that needs the class that is being loaded gets a ClassCircularityError, which the
 * JVM remembers. Much of the JDK loads classes only under contention or at a late first use, so no
 * run can show that this never happens.
 */
class TransformerCodeTest {
  private static final String IN_A_TRANSFORMER =
      "dev\\.runnext\\.(agent\\.(rewrite|patch)\\..*"
          + "|.*\\.(\\w+Transformer|ClassScope|NamePatterns|RewriteCounts|Site|CheckKind))";

  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.runnext")
          .that(nameMatching(IN_A_TRANSFORMER));

  @Test
  void transformersUseNoLibraryThatLoadsClassesLate() {
    noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "java.util.concurrent", "java.util.regex", "java.util.stream", "java.lang.classfile..")
        .check(CODE);
  }

  @Test
  void transformersLinkNoLambdaOrConcatenation() throws IOException {
    assertThat(CODE).extracting(JavaClass::getSimpleName).contains("CheckTransformer", "Code");
    for (JavaClass type : CODE) {
      try (InputStream in = type.getSource().orElseThrow().getUri().toURL().openStream()) {
        String classFile = new String(in.readAllBytes(), ISO_8859_1);
        assertThat(classFile.contains("LambdaMetafactory") || classFile.contains("ConcatFactory"))
            .as(type.getName())
            .isFalse();
      }
    }
  }
}
