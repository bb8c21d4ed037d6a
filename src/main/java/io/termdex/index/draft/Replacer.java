package io.termdex.index.draft;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.segment.DocumentFinder;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Deletes the documents that newly appended ones take the place of: first what came from the same
 * source before, then what has the same id.
 *
 * <p>The new names and the index's names are both sorted, so each step is one merge of the two
 * lists.
 */
public final class Replacer {
  /** Decides between documents, and hears of what is replaced. */
  public interface Referee {
    /** Returns the number of the one to delete, of two documents that have one id. */
    long loserOf(long earlier, long later) throws IOException;

    /** A document was deleted because the job with this number has read its source again. */
    void replacedBySource(int job);
  }

  /** Documents that one split read from one file, in the order of their lines. */
  private record Stretch(long first, long end, String mark, long firstLine, long lastLine) {}

  /**
   * A range of documents, up to {@code end}, that a job will replace. That job's own documents
   * start at {@code jobStart}.
   */
  private record Doomed(long end, int job, long jobStart) {}

  private final Draft draft;
  private final long firstNew;
  private final Referee referee;
  private final List<Long> holders = new ArrayList<>();

  /**
   * Ranges of documents, by their start, that the later jobs of a batch replace by source. They are
   * deleted last, so that each job is credited with what it would have replaced in a commit of its
   * own.
   */
  private final NavigableMap<Long, Doomed> doomed = new TreeMap<>();

  /** Takes the documents that are appended to the draft from now on as the new ones. */
  public Replacer(Draft draft, Referee referee) {
    this.draft = draft;
    this.firstNew = draft.documentCount();
    this.referee = referee;
  }

  /**
   * Replaces the chosen documents of a source that lie before a job's own. Call it job by job, in
   * the order of the sources.
   */
  public void replaceSource(String source, int job, long jobStart, Draft.Choice isReplaced)
      throws IOException {
    if (jobStart == 0) {
      return; // No document lies before the first job of an index.
    }
    draft
        .finder()
        .withSource(
            source,
            document -> {
              if (document < jobStart
                  && isLiveAt(document, jobStart)
                  && isReplaced.test(document)) {
                if (jobStart == firstNew) {
                  deleteBySource(document, job);
                } else {
                  doom(document, job, jobStart);
                }
              }
            });
  }

  /** Replaces the documents of a file that start after this line, without visiting the others. */
  public void replaceLinesAfter(String source, long line, int job) throws IOException {
    DraftDocuments documents = draft.documents();
    draft
        .finder()
        .stretchesPast(
            line,
            source,
            first -> {
              if (first < firstNew && documents.source(first).equals(source)) {
                for (long last = documents.stretchEnd(first) - 1;
                    last >= first && documents.line(last) > line;
                    last--) {
                  deleteBySource(last, job);
                }
              }
            });
  }

  /** How many tokens the older documents of a source have. */
  public long tokensOf(String source) throws IOException {
    long[] tokens = {0};
    draft
        .finder()
        .withSource(
            source,
            document -> {
              if (document < firstNew && (draft.isLive(document) || draft.hasLost(document))) {
                tokens[0] += draft.documents().length(document);
              }
            });
    return tokens[0];
  }

  /** Deletes the older documents of a source, and returns how many that was. */
  public long removeSource(String source) throws IOException {
    long[] count = {0};
    draft
        .finder()
        .withSource(
            source,
            document -> {
              if (document < firstNew && draft.isLive(document)) {
                remove(document);
                count[0]++;
              }
            });
    return count[0];
  }

  /**
   * Leaves one live document for each id that a new document has. Call it once, after all sources.
   *
   * @param areSourcesDistinct whether each new source is known to have been read only once
   */
  public void finish(boolean areSourcesDistinct) throws IOException {
    if (firstNew > 0 || !areSourcesDistinct || mayNamesClash()) {
      replaceIds();
    }
    for (Map.Entry<Long, Doomed> range : doomed.entrySet()) {
      for (long document = range.getKey(); document < range.getValue().end; document++) {
        deleteBySource(document, range.getValue().job);
      }
    }
  }

  private void doom(long document, int job, long jobStart) {
    Map.Entry<Long, Doomed> before = doomed.floorEntry(document);
    boolean adjoins =
        before != null && before.getValue().equals(new Doomed(document, job, jobStart));
    doomed.put(
        adjoins ? requireNonNull(before).getKey() : document,
        new Doomed(document + 1, job, jobStart));
  }

  private void deleteBySource(long document, int job) throws IOException {
    if (draft.isLive(document)) {
      remove(document);
      referee.replacedBySource(job);
    }
  }

  /** Deletes a document that has left its file, or whose file has gone. */
  public void remove(long document) throws IOException {
    draft.delete(document);
    if (draft.documents().hasOwnId(document)) {
      draft.imports().noteRecordGone(draft.documents().source(document));
    }
  }

  /**
   * Different sources give different ids, unless a document has an id of its own, or a source is
   * named like another's line.
   */
  private boolean mayNamesClash() throws IOException {
    if (!draft.namesFrom(0, PostingsField.ID).isEmpty()) {
      return true;
    }
    boolean[] looksLikeLine = {false};
    draft
        .namesFrom(0, PostingsField.SOURCE)
        .eachStartingWith("", name -> looksLikeLine[0] |= DocumentFinder.fileOfLine(name) != null);
    return looksLikeLine[0];
  }

  private void replaceIds() throws IOException {
    List<MergedNames> lookalikes =
        List.of(draft.namesFrom(0, PostingsField.ID), draft.namesFrom(0, PostingsField.SOURCE));
    for (PostingsField field : List.of(PostingsField.SOURCE, PostingsField.ID)) {
      draft.namesFrom(firstNew, field).eachStartingWith("", name -> replaceId(name, lookalikes));
    }
  }

  /**
   * Leaves one live document for this id, and for each line of the file of this name.
   *
   * @param lookalikes all own ids and file names, some of which may look like the id of a line
   */
  private void replaceId(String name, List<MergedNames> lookalikes) throws IOException {
    keepOne(name);
    // A file can have a billion lines, so their ids are not listed one by one.
    if (keepOneOfEachLine(name)) {
      for (String mark : DocumentFile.NUMBER_MARKS) {
        for (MergedNames names : lookalikes) {
          names.eachStartingWith(name + mark, this::keepOne);
        }
      }
    }
  }

  private void keepOne(String id) throws IOException {
    holders.clear();
    draft
        .finder()
        .withId(
            id,
            document -> {
              if (draft.isLive(document)) {
                holders.add(document);
              }
            });
    holders.sort(null);
    for (int next = 1; next < holders.size(); next++) {
      holders.set(next, contest(holders.get(next - 1), holders.get(next)));
    }
  }

  /** Settles the ids of the form {@code file#L17}, and says whether new documents have any. */
  private boolean keepOneOfEachLine(String file) throws IOException {
    DraftDocuments documents = draft.documents();
    long[] firstNewLine = {Long.MAX_VALUE};
    draft
        .finder()
        .stretchesFrom(
            firstNew,
            file,
            first -> firstNewLine[0] = Math.min(firstNewLine[0], documents.line(first)));
    if (firstNewLine[0] == Long.MAX_VALUE) {
      return false;
    }

    // Of a log that has grown many times, nearly all stretches end before the new lines.
    List<Stretch> stretches = new ArrayList<>();
    draft
        .finder()
        .stretchesPast(
            firstNewLine[0] - 1,
            file,
            first -> {
              long end = documents.stretchEnd(first);
              stretches.add(
                  new Stretch(
                      first,
                      end,
                      documents.file(first).numberMark(),
                      documents.line(first),
                      documents.line(end - 1)));
            });
    stretches.sort(Comparator.comparingLong(Stretch::first));
    List<Stretch> earlier = new ArrayList<>();
    boolean hasNewLines = false;
    for (Stretch later : stretches) {
      if (later.first >= firstNew
          && draft.anyMatch(later.first, later.end, document -> !documents.hasOwnId(document))) {
        hasNewLines = true;
        for (Iterator<Stretch> rivals = earlier.iterator(); rivals.hasNext(); ) {
          Stretch rival = rivals.next();
          if (rival.mark.equals(later.mark)
              && rival.firstLine <= later.lastLine
              && later.firstLine <= rival.lastLine) {
            contestLines(rival, later);
          }
          if (!draft.anyMatch(rival.first, rival.end, draft::isLive)) {
            rivals.remove();
          }
        }
      }
      earlier.add(later);
    }
    return hasNewLines;
  }

  private void contestLines(Stretch earlier, Stretch later) throws IOException {
    DraftDocuments documents = draft.documents();
    for (long document = earlier.first; document < earlier.end; document++) {
      if (draft.isLive(document) && !documents.hasOwnId(document)) {
        long rival = documents.withLineId(later.first, documents.line(document));
        if (rival >= 0 && draft.isLive(rival)) {
          contest(document, rival);
        }
      }
    }
  }

  /** Deletes the loser, and returns the winner. */
  @CanIgnoreReturnValue
  private long contest(long earlier, long later) throws IOException {
    if (!isLiveAt(earlier, later)) {
      return later;
    }
    long loser = referee.loserOf(earlier, later);
    draft.delete(loser);
    return loser == earlier ? later : earlier;
  }

  /**
   * Whether a document would be live if the jobs up to the one that added document {@code now} had
   * each been committed alone.
   */
  private boolean isLiveAt(long document, long now) {
    Map.Entry<Long, Doomed> range = doomed.floorEntry(document);
    return draft.isLive(document)
        && (range == null || range.getValue().end <= document || range.getValue().jobStart > now);
  }
}
