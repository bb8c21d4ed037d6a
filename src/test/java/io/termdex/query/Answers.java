package io.termdex.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.Page;
import io.termdex.export.Export;
import io.termdex.index.Indexes;
import io.termdex.index.Sources;
import io.termdex.query.DocumentListing.DocumentEntry;
import io.termdex.query.TermListing.TermEntry;
import io.termdex.query.bind.QueryOptions;
import io.termdex.query.postings.Match;
import io.termdex.query.view.Counts;
import io.termdex.query.view.IndexChoice;
import io.termdex.query.view.QueryLimits;
import io.termdex.query.view.Selection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.IOFunction;

/** Holds all that the services say of the default index to a scan of the text it should have. */
public final class Answers {
  /** Its text is lower-case ASCII words, with one space or line feed between them. */
  public record Document(String id, String source, String text) {
    public List<String> words() {
      return List.of(text.split("\\s"));
    }
  }

  private record Posting(String document, int count, List<Integer> positions) {}

  private static final QueryLimits LIMITS = new QueryLimits(1024, 32, Duration.ofMinutes(1));
  private static final int PAGE = 3;

  private final Indexes indexes;
  private final String sourcePrefix;
  private final List<Document> documents;

  /**
   * Expects these documents, in this order.
   *
   * @param sourcePrefix what lists are narrowed to; empty for none
   */
  public Answers(Indexes indexes, List<Document> all, String sourcePrefix) {
    this.indexes = indexes;
    this.sourcePrefix = sourcePrefix;
    this.documents = all.stream().filter(each -> each.source.startsWith(sourcePrefix)).toList();
  }

  public void checkLookup(String... phrase) throws IOException {
    List<Posting> expected = scan(phrase);
    String word = String.join(" ", phrase);
    assertThat(lookUp(word, TermLookup.Order.INDEX, countsOf(expected)))
        .as(word)
        .isEqualTo(expected);
    expected.sort(Comparator.comparingInt(posting -> -posting.count));
    assertThat(lookUp(word, TermLookup.Order.COUNT, countsOf(expected)))
        .as(word)
        .isEqualTo(expected);

    var search = new Search.Request('"' + word + '"', QueryOptions.DEFAULTS, 1.2f, 0.75f, null);
    assertThat(
            walk(
                selection -> {
                  Search.Hits page =
                      new Search(indexes, LIMITS)
                          .search(selection, search, new Search.Excerpts(true, 0));
                  assertThat(page.total()).isEqualTo(expected.size());
                  return new Page<>(page.hits(), page.next());
                }))
        .map(Search.Hit::document)
        .containsExactlyInAnyOrderElementsOf(expected.stream().map(Posting::document).toList());
  }

  public void checkDictionary(String prefix) throws IOException {
    List<TermEntry> expected = new ArrayList<>();
    for (String term : terms()) {
      if (term.startsWith(prefix)) {
        Counts counts = countsOf(scan(term));
        expected.add(new TermEntry(term, null, counts.documents(), counts.occurrences()));
      }
    }
    assertThat(listTerms(prefix, TermListing.Order.TERM)).isEqualTo(expected);
    expected.sort(Comparator.comparingLong(term -> -term.totalCount()));
    assertThat(listTerms(prefix, TermListing.Order.COUNT)).isEqualTo(expected);
  }

  public void checkListing() throws IOException {
    assertThat(
            walk(
                selection -> {
                  var page = new DocumentListing(indexes, LIMITS).list(selection, null);
                  return new Page<>(page.documents(), page.next());
                }))
        .isEqualTo(
            documents.stream()
                .map(
                    each ->
                        new DocumentEntry(null, each.id, each.source, each.words().size(), null))
                .toList());
  }

  /** Each document has its text, and those of the other ids that no document has are refused. */
  public void checkTexts(Collection<String> otherIds) throws IOException {
    List<String> absent = new ArrayList<>(otherIds);
    for (Document document : documents) {
      assertThat(text(document.id)).isEqualTo(document.text);
      absent.remove(document.id);
    }
    for (String id : absent) {
      assertThatThrownBy(() -> text(id), id).hasMessageContaining("no document with this id");
    }
  }

  public void checkExport() throws IOException {
    StringBuilder expected = new StringBuilder();
    for (String term : terms()) {
      expected.append(
          scan(term).stream()
              .map(posting -> posting.document + ":" + posting.count + ";")
              .collect(joining("", term + "\t", "\n")));
    }
    var out = new ByteArrayOutputStream();
    new Export(indexes).write(IndexChoice.DEFAULT, Export.Format.TEXT, out);
    assertThat(out.toString(UTF_8)).isEqualTo(expected.toString());
  }

  private List<String> terms() {
    return documents.stream().flatMap(each -> each.words().stream()).distinct().sorted().toList();
  }

  private List<Posting> scan(String... phrase) {
    List<Posting> postings = new ArrayList<>();
    for (Document document : documents) {
      List<String> words = document.words();
      List<Integer> positions =
          IntStream.rangeClosed(0, words.size() - phrase.length)
              .filter(at -> words.subList(at, at + phrase.length).equals(List.of(phrase)))
              .boxed()
              .toList();
      if (!positions.isEmpty()) {
        postings.add(new Posting(document.id, positions.size(), positions));
      }
    }
    return postings;
  }

  private static Counts countsOf(List<Posting> postings) {
    return new Counts(postings.size(), postings.stream().mapToInt(Posting::count).sum());
  }

  private List<Posting> lookUp(String word, TermLookup.Order order, Counts expected)
      throws IOException {
    var request =
        new TermLookup.Request(
            word, Match.EXACT, order, /* positions= */ true, /* snippets= */ false);
    return walk(
        selection -> {
          List<Page<Posting>> reply = new ArrayList<>();
          new TermLookup(indexes, LIMITS)
              .lookUp(
                  selection,
                  request,
                  found -> {
                    assertThat(found.totals()).as(word).isEqualTo(expected);
                    var postings = found.postings().stream().map(Answers::read).toList();
                    reply.add(new Page<>(postings, found.next()));
                  });
          return reply.get(0);
        });
  }

  private static Posting read(TermLookup.Posting posting) {
    List<Integer> positions = new ArrayList<>();
    posting.positions().forEach(positions::add);
    return new Posting(posting.document(), posting.count(), positions);
  }

  private List<TermEntry> listTerms(String prefix, TermListing.Order order) throws IOException {
    return walk(
        selection -> {
          var page = new TermListing(indexes, LIMITS).list(selection, prefix, order);
          return new Page<>(page.terms(), page.next());
        });
  }

  private String text(String id) throws IOException {
    var out = new ByteArrayOutputStream();
    new DocumentListing(indexes, LIMITS).writeText(IndexChoice.DEFAULT, List.of(id), out);
    return out.toString(UTF_8);
  }

  private <T> List<T> walk(IOFunction<Selection, Page<T>> pages) throws IOException {
    List<String> sources = sourcePrefix.isEmpty() ? List.of() : List.of(sourcePrefix);
    List<T> entries = new ArrayList<>();
    String cursor = null;
    do {
      Page<T> page =
          pages.apply(
              new Selection(
                  IndexChoice.DEFAULT,
                  new Sources(sources, List.of()),
                  List.of(),
                  false,
                  List.of(),
                  PAGE,
                  cursor));
      entries.addAll(page.items());
      cursor = page.next();
    } while (cursor != null);
    return entries;
  }
}
