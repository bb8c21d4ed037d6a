package io.termdex.storage.checksum;

import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives the JSON records of stored format 1 the shape of format 2's as they are read. This is the
 * only class that knows how the two differ.
 */
final class Format1Records {
  private Format1Records() {}

  static void upgrade(ObjectNode record) {
    if (record.path("format").toString().equals("1")) {
      record.remove("format");
    }
    // A job's record has this part, and so has a note of its progress.
    if (record.at("/running/hadoop") instanceof ObjectNode hadoop) {
      hadoop.putObject("counters");
    }
    if (record.has("segments")) {
      upgradeManifest(record);
    } else if (record.has("request")) {
      upgradeJob(record);
    }
  }

  private static void upgradeManifest(ObjectNode manifest) {
    manifest.put("lastSequence", 0).put("agedOutBefore", 0);
    manifest.path("jobs").forEach(Format1Records::upgradeResult);
    if (manifest.path("settings") instanceof ObjectNode settings) {
      settings.put("analyzerVersion", 1);
    }
    for (JsonNode segment : manifest.path("segments")) {
      if (segment.path("info") instanceof ObjectNode info) {
        info.put("format", 1);
      }
    }
  }

  private static void upgradeJob(ObjectNode job) {
    job.remove("precedence");
    upgradeResult(job.at("/ending/result"));
    if (job.path("request") instanceof ObjectNode request && request.has("paths")) {
      request.put("readsHidden", false).put("readsUnchanged", false).put("usesIdsUnasked", true);
    }
    if (job.at("/request/selector") instanceof ObjectNode selector) {
      selector.putArray("filters");
    }
    for (String path : List.of("/request/options", "/request/retry/importOptions")) {
      if (job.at(path) instanceof ObjectNode options) {
        options.remove("charsetIsFallback");
        options.putNull("pattern").putNull("header").putArray("columns");
      }
    }
    // Tasks cannot read the plans of format 1, so a build that was under way starts afresh.
    if (job.path("build") instanceof ObjectNode build) {
      build.put("planCount", 0).put("finished", 0);
      build.putObject("counters").putObject("groups");
    }
  }

  private static void upgradeResult(JsonNode node) {
    if (node instanceof ObjectNode result) {
      result.put("hidden", 0).put("missing", 0);
    }
  }
}
