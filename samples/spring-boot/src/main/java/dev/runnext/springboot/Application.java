package dev.runnext.springboot;

import dev.runnext.samples.serving.Leash;
import dev.runnext.samples.serving.Site;
import java.io.IOException;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Serves the {@link Site} from Tomcat's default pool. */
@SpringBootApplication
@RestController
public class Application {
  private final Site site = new Site();

  public static void main(String[] args) throws IOException {
    try (ConfigurableApplicationContext context =
        SpringApplication.run(Application.class, "--server.address=127.0.0.1", "--server.port=0")) {
      Leash.serve(
          args, context.getEnvironment().getRequiredProperty("local.server.port", Integer.class));
    }
  }

  @GetMapping("/{*path}")
  public String page(@PathVariable("path") String path) throws Exception {
    return site.page(path);
  }
}
