package io.termdex.api;

import static java.util.Objects.requireNonNullElse;

import io.termdex.RefusedException;
import io.termdex.engine.Termdex;
import io.termdex.export.Export;
import io.termdex.query.FieldCounts;
import io.termdex.query.MatchListing;
import io.termdex.query.NeighbourListing;
import io.termdex.query.Overlap;
import io.termdex.query.RowListing;
import io.termdex.query.Search;
import io.termdex.query.TermListing;
import io.termdex.query.counts.CountRequest;
import io.termdex.query.csv.CsvWriter;
import io.termdex.query.neighbours.NeighbourRequest;
import io.termdex.query.postings.Match;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.Selection;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.util.IOSupplier;

/**
 * One method for each reading route that has a command. Beside a body, each takes only {@link
 * ParameterRecord}s, whose components are both the route's parameters and the command's options.
 */
public final class Questions {
  public static final String JSON_LINES = "application/x-ndjson";
  public static final String BINARY = "application/octet-stream";

  private static final String TEXT = "text/plain;charset=UTF-8";
  private static final int HITS_ON_A_PAGE = 10;

  private final Termdex engine;

  public Questions(Termdex engine) {
    this.engine = engine;
  }

  public Answer terms(TermParameters wanted, SelectionParameters parameters) throws IOException {
    List<String> words = wanted.word();
    if (words != null
        && (wanted.prefix() != null
            || wanted.sort() != TermListing.Order.TERM
            || parameters.limit() != null
            || parameters.cursor() != null)) {
      throw RefusedException.invalid(
          "conflicting_options",
          "'word' answers for each word in turn, so it takes no 'prefix', 'sort', 'limit' or 'cursor'.");
    }
    wanted.format().check(parameters);
    Selection selection = parameters.selection(engine.names(), PageLimit.DEFAULT);
    if (words != null) {
      return countsOf(words, wanted.match(), wanted.format(), selection);
    }
    String start = requireNonNullElse(wanted.prefix(), "");
    TermListing terms = engine.terms();
    return wanted.format() == ListFormat.JSON
        ? new Answer.Page(selection.limit(), () -> terms.list(selection, start, wanted.sort()))
        : new Answer.Stream(
            CsvWriter.CONTENT_TYPE, out -> terms.writeTable(selection, start, wanted.sort(), out));
  }

  public Answer words(List<String> words, WordListParameters wanted, ScopeParameters scope)
      throws IOException {
    return countsOf(words, wanted.match(), wanted.format(), scope.selection(engine.names()));
  }

  public Answer overlap(Overlap.Request request, ScopeParameters scope) throws IOException {
    Selection selection = scope.selection(engine.names());
    return new Answer.Page(selection.limit(), () -> engine.overlap().find(selection, request));
  }

  public Answer matches(
      MatchParameters wanted, MatchingParameters matching, SelectionParameters parameters)
      throws IOException {
    Selection selection = parameters.selection(engine.names(), PageLimit.DEFAULT);
    var request =
        new MatchListing.Request(
            wanted.word(),
            wanted.q(),
            matching.options(),
            wanted.context(),
            wanted.width(),
            wanted.sortBy());
    if (wanted.format() == MatchParameters.Format.JSON) {
      return bulkyPage(selection, () -> engine.matches().list(selection, request));
    }
    if (parameters.limit() != null || parameters.cursor() != null) {
      throw RefusedException.invalid(
          "conflicting_options",
          "format=text gives all lines, so it takes no 'limit' or 'cursor'.");
    }
    if (wanted.width() != null) {
      throw RefusedException.invalid(
          "conflicting_options",
          "format=text gives each line once and whole, so it takes no 'width'. Ask for JSON.");
    }
    return new Answer.Stream(TEXT, out -> engine.matches().writeLines(selection, request, out));
  }

  public Answer search(
      SearchParameters wanted, MatchingParameters matching, SelectionParameters parameters)
      throws IOException {
    Selection selection =
        parameters.selection(engine.names(), HITS_ON_A_PAGE).showing(wanted.field());
    var request =
        new Search.Request(
            wanted.q(), matching.options(), wanted.k1(), wanted.b(), wanted.sortBy());
    var excerpts = new Search.Excerpts(wanted.snippets(), wanted.lines());
    IOSupplier<Search.Hits> finding = () -> engine.search().search(selection, request, excerpts);
    return wanted.lines() > 0
        ? bulkyPage(selection, finding)
        : new Answer.Page(selection.limit(), finding);
  }

  public Answer counts(
      CountParameters wanted, MatchingParameters matching, SelectionParameters parameters)
      throws IOException {
    wanted.format().check(parameters);
    Selection selection = parameters.selection(engine.names(), PageLimit.DEFAULT);
    CountRequest table =
        CountRequest.parse(
            requireNonNullElse(wanted.by(), List.of()),
            wanted.interval(),
            wanted.zone(),
            wanted.empty(),
            requireNonNullElse(wanted.stat(), List.of()));
    var request = new FieldCounts.Request(table, wanted.word(), wanted.q(), matching.options());
    return wanted.format() == ListFormat.JSON
        ? bulkyPage(selection, () -> engine.counts().count(selection, request))
        : new Answer.Stream(
            CsvWriter.CONTENT_TYPE, out -> engine.counts().writeTable(selection, request, out));
  }

  public Answer neighbours(NeighbourParameters wanted, SelectionParameters parameters)
      throws IOException {
    String word = wanted.word();
    if (word == null) {
      throw RefusedException.invalid(
          "missing_parameter", "Give the 'word' or phrase whose neighbours to count.");
    }
    wanted.format().check(parameters);
    Selection selection = parameters.selection(engine.names(), PageLimit.DEFAULT);
    var request =
        new NeighbourListing.Request(
            word,
            wanted.match(),
            NeighbourRequest.parse(wanted.side(), wanted.width(), wanted.window(), wanted.sort()));
    return wanted.format() == ListFormat.JSON
        ? new Answer.Page(selection.limit(), () -> engine.neighbours().list(selection, request))
        : new Answer.Stream(
            CsvWriter.CONTENT_TYPE, out -> engine.neighbours().writeTable(selection, request, out));
  }

  public Answer rows(RowParameters wanted, MatchingParameters matching, ScopeParameters scope)
      throws IOException {
    Selection selection = scope.selection(engine.names()).showing(wanted.field());
    var request =
        new RowListing.Request(
            wanted.word(),
            wanted.q(),
            matching.options(),
            wanted.sortBy(),
            requireNonNullElse(wanted.limit(), Long.MAX_VALUE),
            wanted.format());
    return new Answer.Stream(
        switch (wanted.format()) {
          case JSONL -> JSON_LINES + ";charset=UTF-8";
          case CSV -> CsvWriter.CONTENT_TYPE;
          case TEXT -> TEXT;
        },
        out -> engine.rows().write(selection, request, out));
  }

  public Answer export(ExportParameters wanted, IndexParameter index) {
    IndexChoice choice = index.choice();
    return new Answer.Stream(
        wanted.format() == Export.Format.CIFF ? BINARY : TEXT,
        out -> engine.export().write(choice, wanted.format(), out.start(null)));
  }

  private Answer countsOf(List<String> words, Match match, ListFormat format, Selection selection) {
    TermListing terms = engine.terms();
    return format == ListFormat.JSON
        ? new Answer.Page(selection.limit(), () -> terms.count(selection, words, match))
        : new Answer.Stream(
            CsvWriter.CONTENT_TYPE, out -> terms.writeTable(selection, words, match, out));
  }

  /** A page of which even a few entries can be long. */
  private static Answer bulkyPage(Selection selection, IOSupplier<? extends Record> finding) {
    return new Answer.Page(Math.max(selection.limit(), PageLimit.BULKY_REPLY), finding);
  }
}
