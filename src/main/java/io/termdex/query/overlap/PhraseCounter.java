package io.termdex.query.overlap;

import io.termdex.analysis.Joiners;
import io.termdex.query.postings.Phrase;
import io.termdex.query.view.Counts;
import io.termdex.query.view.Scope;
import io.termdex.query.view.SegmentView;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/** Counts many phrases, each as {@link Scope#totals} would, but with lookups and readers shared. */
public final class PhraseCounter {
  /** A short phrase of terms in this many documents is read more quickly a block at a time. */
  private static final int COMMON_FROM = 256;

  private static final int SHORT_UP_TO = 3;

  private record Numbered(int number, Phrase phrase) {}

  private final Scope scope;
  private final Counts[] counts;
  private final Batches<Numbered> batches;

  public PhraseCounter(Scope scope, int phraseCount) {
    this.scope = scope.remembered();
    counts = new Counts[phraseCount];
    Arrays.fill(counts, Counts.NONE);
    batches = new Batches<>(scope.view().memory(), this::count);
  }

  public void add(int number, Phrase phrase) throws IOException {
    batches.add(new Numbered(number, phrase), phrase.size());
  }

  /** The counts by number. They are zeros where no phrase was added. */
  public List<Counts> finish() throws IOException {
    batches.flush();
    return Arrays.asList(counts);
  }

  private void count(List<Numbered> batch) throws IOException {
    for (SegmentView segment : scope.view().segments()) {
      try (var finder = new RunFinder(scope, segment)) {
        var inSegment = new InSegment(segment, finder);
        for (Numbered each : batch) {
          segment.deadline().step();
          counts[each.number] = counts[each.number].plus(inSegment.count(each.phrase));
        }
      }
    }
  }

  private final class InSegment {
    private final SegmentView segment;
    private final RunFinder finder;
    private final Dictionary tokens;
    private final Dictionary separators;

    InSegment(SegmentView segment, RunFinder finder) throws IOException {
      this.segment = segment;
      this.finder = finder;
      tokens = new Dictionary(segment, PostingsField.TEXT);
      separators = new Dictionary(segment, PostingsField.SEPARATOR);
    }

    Counts count(Phrase phrase) throws IOException {
      List<RunTerm> runTerms = new ArrayList<>();
      for (Phrase.Part part : phrase.parts()) {
        Dictionary.KnownTerm known =
            (part.field() == PostingsField.TEXT ? tokens : separators).find(part.term());
        if (part.joinerCode() == Joiners.NONE) {
          if (known == null) {
            return Counts.NONE;
          }
          runTerms.add(new RunTerm(known, part.offset(), null));
        } else if (known == null) {
          requireJoiner(runTerms, part);
        } else {
          // Only documents from before format 3 have postings for such a joiner.
          return countAlone(phrase);
        }
      }
      boolean isShortAndCommon =
          runTerms.size() <= SHORT_UP_TO
              && runTerms.stream().allMatch(runTerm -> runTerm.term().documents >= COMMON_FROM);
      return isShortAndCommon ? countAlone(phrase) : walk(runTerms);
    }

    private static void requireJoiner(List<RunTerm> runTerms, Phrase.Part joiner) {
      // The tokens come before the separators, so the first term at this offset is the token.
      int token = 0;
      while (runTerms.get(token).offset() != joiner.offset()) {
        token++;
      }
      runTerms.set(
          token,
          new RunTerm(runTerms.get(token).term(), joiner.offset(), new BytesRef(joiner.term())));
    }

    private Counts walk(List<RunTerm> runTerms) throws IOException {
      RunTerm first = runTerms.get(0);
      if (runTerms.size() == 1 && scope.takesAllOf(segment)) {
        return new Counts(first.term().documents, first.term().occurrences);
      }
      long documents = 0;
      long occurrences = 0;
      finder.lookFor(runTerms);
      for (int last = -1; finder.next(); last = finder.document()) {
        documents += finder.document() == last ? 0 : 1;
        occurrences++;
      }
      return new Counts(documents, occurrences);
    }

    private Counts countAlone(Phrase phrase) throws IOException {
      Counts totals = scope.hits(segment, phrase).totals();
      scope.view().turnTo(null);
      return totals;
    }
  }
}
