package io.termdex.storage.checksum;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives the JSON records of stored format 2 the shape of format 3's as they are read. This is the
 * only class that knows how the two differ.
 */
final class Format2Records {
  private static final Pattern PATH = Pattern.compile("(?:[a-zA-Z0-9]+:(?://[^/]*)?)?(/.*)");

  private static final List<String> KEYS_OF_AN_ADDITION =
      List.of(
          "kind",
          "paths",
          "readsHidden",
          "readsUnchanged",
          "usesIdsUnasked",
          "weight",
          "retry",
          "uploads",
          "pass");

  private Format2Records() {}

  static void upgrade(ObjectNode record) {
    record.remove("deletedAsTyped");
    if (record.at("/request/selector") instanceof ObjectNode selector
        && selector.remove("sourcePrefixes") instanceof ArrayNode prefixes) {
      upgradePrefixes(prefixes, selector.putObject("sourcesLike"));
    }
    if (record.path("request") instanceof ObjectNode request && request.has("paths")) {
      upgradeAddition(request);
    }
    if (record.has("createdAt") && record.path("state") instanceof ObjectNode ofMirror) {
      record.putArray("droppedPaths");
      ofMirror.putArray("unreadable");
    }
  }

  /** Format 2 had one shape for every kind of input, with the parts of all. */
  private static void upgradeAddition(ObjectNode request) {
    ObjectNode old = request.deepCopy();
    ObjectNode input = request.retain("type", "options").putObject("input");
    switch (old.path("kind").asString()) {
      case "UPLOADED" -> {
        input.put("kind", "uploads").put("count", old.at("/uploads/count").asInt(0));
        input.set(
            "firstNames",
            old.at("/uploads/names") instanceof ArrayNode names ? names : input.arrayNode());
        input.set("weight", old.get("weight"));
      }
      case "INLINE" -> input.put("kind", "texts").set("weight", old.get("weight"));
      case "LISTED" -> upgradePaths(old, input);
      default -> {} // With no kind, the record is refused as damaged.
    }
    // Format 1 has no checksum, so a key that nothing knows must stay to be noticed.
    request.setAll(old.remove(KEYS_OF_AN_ADDITION));
  }

  private static void upgradePaths(ObjectNode old, ObjectNode input) {
    input.setAll(old.deepCopy().retain("paths", "readsHidden"));
    if (old.path("pass") instanceof ObjectNode pass) {
      input.put("kind", "pass").setAll(pass).putArray("droppedPaths");
      return;
    }
    input.put("kind", "import").setAll(old.deepCopy().retain("readsUnchanged", "usesIdsUnasked"));
    if (old.at("/retry/onlySkipped").asBoolean(false)) {
      input.putObject("retryOfSkips").set("importOptions", old.at("/retry/importOptions"));
    }
  }

  /** Format 2 kept one list, in which a path as typed was followed by its other spelling. */
  private static void upgradePrefixes(ArrayNode stored, ObjectNode sources) {
    ArrayNode prefixes = sources.putArray("prefixes");
    sources.putArray("globs");
    ObjectNode otherSpellings = sources.putObject("otherSpellings");
    String typed = null;
    for (JsonNode entry : stored) {
      String prefix = entry.asString();
      if (typed != null && haveOnePath(typed, prefix)) {
        otherSpellings.put(typed, prefix);
        typed = null;
      } else {
        prefixes.add(prefix);
        typed = prefix;
      }
    }
  }

  private static boolean haveOnePath(String first, String second) {
    Matcher one = PATH.matcher(first);
    Matcher other = PATH.matcher(second);
    return one.matches() && other.matches() && one.group(1).equals(other.group(1));
  }
}
