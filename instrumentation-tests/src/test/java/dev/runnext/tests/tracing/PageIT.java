package dev.runnext.tests.tracing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.runnext.tests.harness.Action;
import dev.runnext.tests.harness.Jvm;
import dev.runnext.tests.harness.Outcome;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Uses the page once, as a person would, and checks what was to be seen. */
class PageIT {
  private static final String VISIT =
      """
      const all = (selector) => [...document.querySelectorAll(selector)];
      const texts = (selector) => all(selector).map((element) => element.textContent);
      const canvas = document.getElementById("lanes");
      const box = canvas.getBoundingClientRect();
      const seen = { names: texts("tbody td:nth-child(2)"), bars: all(".bin").length };
      seen.fetching = all("img, link, iframe, [src], [href]").length;

      seen.wholeAxis = texts("#axis text");
      const wholePicture = canvas.toDataURL();
      const middle = { clientX: box.left + box.width / 2, clientY: box.top + 5, bubbles: true };
      canvas.dispatchEvent(new WheelEvent("wheel", { ...middle, deltaY: -2000 }));
      timeline.draw();
      seen.zoomedAxis = texts("#axis text");
      seen.redrawn = canvas.toDataURL() !== wholePicture;

      all("th button")[0].click();
      seen.idsUp = texts("tbody td:first-child").map(Number);
      all("th button")[0].click();
      seen.idsDown = texts("tbody td:first-child").map(Number);

      const filter = document.getElementById("filter");
      filter.value = "waiter";
      filter.dispatchEvent(new Event("input"));
      seen.filtered = texts("tbody td:nth-child(2)");
      all("tbody tr")[0].click();
      const tips = new Set();
      for (let clientX = box.left; clientX < box.right; clientX++) {
        canvas.dispatchEvent(new MouseEvent("mousemove", { ...middle, clientX }));
        tips.add(document.getElementById("tip").textContent);
      }
      seen.tips = [...tips];
      seen.fetching += all("img").length;
      return seen;
      """;

  @TempDir static Path directory;
  private static Path page;
  private static JsonNode seen;

  @BeforeAll
  static void visit() throws Exception {
    Browser browser = Browser.onPath();
    page = directory.resolve("trace.html");
    Action workload = Workload::run;
    Outcome<?> outcome =
        Jvm.agent("gomaxprocs=1,adopt=true,trace=" + page)
            .nativeAccess()
            .attempt(workload.asProgram());
    assertThat(outcome.exitCode()).as("%s", outcome).isZero();
    seen = browser.evaluate(page, VISIT);
  }

  @Test
  void aHostileNameStaysTextAndNothingIsFetched() {
    assertThat(texts("names")).contains(Workload.HOSTILE);
    assertThat(seen.required("fetching").asInt()).isZero();
  }

  @Test
  void theWheelZooms() {
    assertThat(texts("zoomedAxis")).isNotEmpty().isNotEqualTo(texts("wholeAxis"));
    assertThat(seen.required("redrawn").asBoolean()).isTrue();
  }

  @Test
  void theTableSortsBothWaysAndFilters() {
    List<Long> ids = texts("idsUp").stream().map(Long::valueOf).toList();
    assertThat(ids).hasSizeGreaterThan(5).isSorted();
    assertThat(texts("idsDown")).isEqualTo(texts("idsUp").reversed());
    assertThat(texts("filtered")).containsExactly("waiter");
  }

  @Test
  void aSelectedGoroutineShowsItsStatesAndWhoWokeIt() {
    assertThat(texts("tips"))
        .anyMatch(tip -> tip.contains("waiter\nblocked for "))
        .anyMatch(tip -> tip.matches("(?s).*woken by G\\d+ main.*"));
  }

  @Test
  void theHistogramHasBars() {
    assertThat(seen.required("bars").asInt()).isGreaterThan(1);
  }

  @Test
  void thePageCarriesItsLibrarysLicence() throws Exception {
    assertThat(Files.readString(page)).contains("Mike Bostock", "Permission to use, copy");
  }

  private static List<String> texts(String name) {
    return seen.required(name).valueStream().map(JsonNode::asString).toList();
  }
}
