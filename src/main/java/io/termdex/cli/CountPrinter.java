package io.termdex.cli;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Set;
import org.apache.lucene.util.IOConsumer;
import tools.jackson.databind.JsonNode;

/** Prints each word with its occurrences and its documents, parted by tabs. */
final class CountPrinter implements Printer {
  @Override
  public int print(Parameters parameters, Shell shell, IOConsumer<Backend.Reply> asking)
      throws IOException {
    var json = new ByteArrayOutputStream();
    asking.accept((type, leftOut) -> json);
    JsonNode page = Backend.JSON.readTree(json.toByteArray());
    for (JsonNode word : page.path("terms")) {
      shell.print(
          String.join(
              "\t",
              word.path("word").asString().replaceAll("[\\t\\r\\n]", " "),
              word.path("totalCount").asString(),
              word.path("documentCount").asString()));
    }
    Printer.tellLeftOut(page.path("leftOut").asLong(0), shell);
    return 0;
  }

  @Override
  public Set<String> fixedParameters() {
    return Set.of("prefix", "sort", "format", "limit", "cursor");
  }

  @Override
  public String operands() {
    return "1..*";
  }
}
