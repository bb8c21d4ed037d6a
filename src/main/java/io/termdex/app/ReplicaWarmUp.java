package io.termdex.app;

import static java.util.Objects.requireNonNull;

import io.termdex.engine.Termdex;
import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.Snapshot;
import io.termdex.index.manifest.Manifest;
import io.termdex.query.Search;
import io.termdex.query.TermListing;
import io.termdex.query.TermLookup;
import io.termdex.query.bind.QueryOptions;
import io.termdex.query.postings.Match;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.Selection;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Asks a small index for one word before a replica of a root on S3 reports that it is ready.
 * Otherwise its first question would load classes between one round trip and the next.
 */
@Component
@ConditionalOnBooleanProperty("termdex.read-only")
final class ReplicaWarmUp implements ApplicationRunner {
  private static final Logger log = LoggerFactory.getLogger(ReplicaWarmUp.class);
  private static final int INDEXES_CONSIDERED = 16;

  /** With more, the trial would hold the start up for longer than it could save. */
  private static final int MOST_FILES = 500;

  private final Storage storage;
  private final Indexes indexes;
  private final TermListing dictionary;
  private final TermLookup lookup;
  private final Search search;
  private final JsonMapper json;

  ReplicaWarmUp(Termdex engine, JsonMapper json) {
    this.storage = engine.storage();
    this.indexes = engine.indexes();
    this.dictionary = engine.terms();
    this.lookup = engine.lookup();
    this.search = engine.search();
    this.json = json;
  }

  @Override
  public void run(ApplicationArguments arguments) {
    try {
      Optional<Manifest> index = storage.isFar() ? smallIndex() : Optional.empty();
      if (index.isPresent()) {
        ask(new Selection(IndexChoice.of(index.get().name()), 1, null));
      }
    } catch (IOException | RuntimeException e) {
      log.info("A trial question failed, so the first may be slower: {}", e.toString());
    }
  }

  private Optional<Manifest> smallIndex() throws IOException {
    List<Manifest> manifests = new ArrayList<>();
    for (Index index : indexes.all().stream().limit(INDEXES_CONSIDERED).toList()) {
      try (Snapshot snapshot = index.acquire()) {
        manifests.add(snapshot.manifest());
      }
    }
    return manifests.stream()
        .filter(index -> !index.segments().isEmpty() && index.fileCount() <= MOST_FILES)
        .min(Comparator.comparingLong(Manifest::fileCount));
  }

  /** The search is for an unlikely word, since scoring a common one would read much. */
  private void ask(Selection one) throws IOException {
    for (TermListing.TermEntry first : dictionary.list(one, "", TermListing.Order.TERM).terms()) {
      lookup.lookUp(
          one,
          new TermLookup.Request(
              requireNonNull(first.term()), Match.TERM, TermLookup.Order.INDEX, false, false),
          json::writeValueAsBytes);
    }
    var query = new Search.Request("warmup", QueryOptions.DEFAULTS, 1, 0, null);
    var unused =
        json.writeValueAsBytes(
            search.search(one, query, new Search.Excerpts(/* snippets= */ true, 0)));
  }
}
