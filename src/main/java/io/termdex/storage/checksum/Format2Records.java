package io.termdex.storage.checksum;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Gives the JSON records of stored format 2 the shape of today's as they are read. This is the only
 * class that knows how the two differ.
 */
final class Format2Records {
  private static final Pattern PATH = Pattern.compile("(?:[a-zA-Z0-9]+:(?://[^/]*)?)?(/.*)");

  private Format2Records() {}

  static void upgrade(ObjectNode record) {
    record.remove("deletedAsTyped");
    if (record.at("/request/selector") instanceof ObjectNode selector
        && selector.remove("sourcePrefixes") instanceof ArrayNode prefixes) {
      upgradePrefixes(prefixes, selector.putObject("sourcesLike"));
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
