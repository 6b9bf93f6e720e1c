package dev.runnext.tests.coexistence;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Outcome;
import dev.runnext.tests.harness.Spinner;
import java.nio.file.Path;
import java.util.Map;
import org.apache.felix.framework.Felix;
import org.junit.jupiter.api.Test;
import org.osgi.framework.Bundle;
import org.osgi.framework.FrameworkUtil;

class OsgiIT {
  @Test
  void aBundleThatImportsNothingIsPreempted() {
    // Felix's use of Unsafe gets a warning.
    Outcome<Boolean> outcome = Jvm.agent(AtWork.OPTIONS).attempt(OsgiIT::runBundle);
    assertThat(outcome.value()).as("%s", outcome).isTrue();
  }

  private static boolean runBundle() throws Exception {
    Felix felix =
        new Felix(
            Map.of(
                "felix.bootdelegation.implicit", "false",
                "felix.service.urlhandlers", "false"));
    felix.start();
    Map<String, String> headers =
        Map.of("Bundle-ManifestVersion", "2", "Bundle-SymbolicName", "spinner");
    Path jar = Jars.write(Path.of("bundle.jar"), headers, Spinner.class);
    Bundle bundle = felix.getBundleContext().installBundle(jar.toUri().toString());
    bundle.start();
    Class<?> type = bundle.loadClass(Spinner.class.getName());
    AtWork.prove((Runnable) type.getConstructor().newInstance());
    return FrameworkUtil.getBundle(type) == bundle;
  }
}
