package dev.runnext.tests.coexistence;

import static dev.runnext.tests.harness.Goroutines.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.AtWork;
import dev.runnext.tests.harness.Jvm;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The agent keeps nothing of the application's, and the application gets nothing of the JDK's. */
class IsolationIT {
  @Test
  void aClassLoaderWhoseThreadsHaveEndedIsCollected() {
    Jvm.agent(AtWork.OPTIONS)
        .finish(() -> {
          Reference<ClassLoader> loader = runPlugin();
          await(() -> {
            System.gc();
            return loader.refersTo(null);
          });
        });
  }

  @Test
  void theApplicationReachesNoMorePackagesThanOnTheStockJdk() {
    List<String> stock = Jvm.stock().call(() -> access(ModuleLayer.boot().modules().stream()));
    List<String> agent =
        Jvm.agent(AtWork.OPTIONS)
            .call(() -> {
              AtWork.prove();
              Module own =
                  Class.forName("dev.runnext.internal.sched.Scheduler", false, null).getModule();
              return access(Stream.concat(ModuleLayer.boot().modules().stream(), Stream.of(own)));
            });
    assertThat(agent).contains("exports java.lang").isEqualTo(stock);
  }

  private static Reference<ClassLoader> runPlugin() throws Exception {
    URL[] classes = {Jars.of(Plugin.class).toUri().toURL()};
    try (URLClassLoader loader =
        new URLClassLoader(classes, ClassLoader.getPlatformClassLoader())) {
      Object plugin = loader.loadClass(Plugin.class.getName()).getConstructor().newInstance();
      FutureTask<?> task = new FutureTask<>((Callable<?>) plugin);
      Thread.ofPlatform().start(task).join();
      if (!task.get().equals(true)) {
        throw new AssertionError("the plugin was not adopted");
      }
      return new WeakReference<>(loader);
    }
  }

  private static List<String> access(Stream<Module> modules) {
    Module application = IsolationIT.class.getModule();
    return modules
        .flatMap(module ->
            module.getPackages().stream()
                .filter(name -> module.isExported(name, application))
                .map(name -> (module.isOpen(name, application) ? "opens " : "exports ") + name))
        .sorted()
        .toList();
  }
}
