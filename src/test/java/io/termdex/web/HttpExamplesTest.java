package io.termdex.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.SharedService;
import io.termdex.web.HttpFile.Exchange;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class HttpExamplesTest {
  private static final Path EXAMPLES = Path.of("http-examples");
  private static final List<Exchange> exchanges = new ArrayList<>();

  @BeforeAll
  static void sendEveryExample() throws IOException {
    Path folder = SharedService.newInputFolder();
    Files.copy(EXAMPLES.resolve("samples/app.log"), folder.resolve("app.log"));
    try (DirectoryStream<Path> files = Files.newDirectoryStream(EXAMPLES, "*.http")) {
      for (Path file : files) {
        exchanges.addAll(
            new HttpFile(file, Map.of("folder", "file:" + folder)).send(SharedService.api()));
      }
    }
  }

  @Test
  void everyExampleAnswersAsItSays() {
    assertThat(exchanges)
        .isNotEmpty()
        .allSatisfy(
            exchange -> {
              if (exchange.announcedStatus() == 0) {
                assertThat(exchange.reply().status())
                    .as("%s", exchange.reply())
                    .isBetween(200, 299);
                assertThat(exchange.reply().text()).doesNotContain("\"state\":\"failed\"");
              } else {
                exchange.reply().expect(exchange.announcedStatus());
              }
            });
  }

  @Test
  void everyRouteHasAnExample() {
    assertThat(Route.allIn(SharedService.context()))
        .isNotEmpty()
        .allMatch(
            route -> exchanges.stream().anyMatch(it -> route.matches(it.method(), it.target())));
  }
}
