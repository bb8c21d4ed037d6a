package io.termdex.job.retry;

import io.termdex.index.draft.Draft;
import io.termdex.index.draft.DraftDocuments;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.PartlyRead;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.lucene.util.LongBitSet;

/**
 * Narrows a retry's effect to what was skipped. The retry reads a {@link PartlyRead partly read}
 * file from its top, because the list of skips may be cut. Its documents are then matched with the
 * stored ones by their lines, and those that the index has already are dropped.
 */
public final class Mending {
  private final Draft draft;
  private final DraftDocuments documents;
  private final LaterJobs later;
  private final long firstNew;
  private final Map<String, RereadFile> byRawName = new HashMap<>();

  /** Takes the documents that are appended to the draft from now on as the retry's. */
  public Mending(Draft draft, LaterJobs later) {
    this.draft = draft;
    this.documents = draft.documents();
    this.later = later;
    this.firstNew = draft.documentCount();
  }

  /** Drops those of a file's new documents that bring nothing that was skipped. */
  public void dropKnown(InputFile file, long from, long to) throws IOException {
    Map<String, RereadFile> rereads = new HashMap<>();
    file.partlyRead()
        .firstSkipped()
        .forEach((name, line) -> rereads.put(name, new RereadFile(file, name, line)));
    Set<String> sources = new HashSet<>();
    for (long first = from; first < to && !rereads.isEmpty(); ) {
      long end = Math.min(to, documents.stretchEnd(first));
      RereadFile reread = rereads.get(documents.file(first).rawName());
      if (reread != null) {
        reread.extend(first, end);
        sources.add(documents.source(first));
      }
      first = end;
    }
    for (String source : sources) {
      draft.eachLiveOf(
          source,
          stored -> {
            RereadFile reread = rereads.get(documents.file(stored).rawName());
            if (stored < firstNew && reread != null) {
              reread.match(stored);
            }
          });
    }
    for (RereadFile reread : rereads.values()) {
      reread.dropKnown();
    }
    byRawName.putAll(rereads);
  }

  /**
   * Whether a stored document of a file that was read again has to go.
   *
   * @param usually the answer if the job were no retry
   */
  public boolean replaces(long stored, boolean usually) throws IOException {
    DocumentFile file = documents.file(stored);
    RereadFile reread = byRawName.get(file.rawName());
    return (reread != null && reread.isOfSameContent(file))
        ? reread.replaces(stored)
        : usually || later.isRedone(file);
  }

  /**
   * Whether a stored document beats the retry's own of the same id, because the job that is retried
   * would have read it last. Refuses if a later job wrote it.
   */
  public boolean cameLater(long stored, long added) throws IOException {
    DocumentFile storedFile = documents.file(stored);
    DocumentFile addedFile = documents.file(added);
    RereadFile reread = byRawName.get(addedFile.rawName());
    if (reread != null
        && storedFile.rawName().equals(addedFile.rawName())
        && reread.isOfSameContent(storedFile)) {
      return documents.line(stored) > documents.line(added);
    }
    later.requireNotNewer(storedFile, addedFile);
    if (later.isOlder(storedFile)) {
      return false;
    }
    if (!storedFile.source().equals(addedFile.source())) {
      return storedFile.source().compareTo(addedFile.source()) > 0;
    }
    // An archive's entries come in any order, which only their stored documents show.
    return (reread != null && reread.firstStored >= 0)
        ? stored > reread.firstStored
        : storedFile.name().compareTo(addedFile.name()) > 0;
  }

  /** The new documents of one partly read file, which are in the order of their lines. */
  private final class RereadFile {
    final boolean isImported;
    final long firstSkipped;

    /**
     * Whether each line that was not skipped came out as before. A longer document is then an event
     * that has got a line back, and with it the lines after that, which were a document of their
     * own.
     */
    final boolean isAsBefore;

    long from;
    long to;
    long firstStored = -1;
    long lastFound = -1;

    /** By new document, counted from {@code from}: those that the index has, or has in part. */
    LongBitSet known = new LongBitSet(0);

    LongBitSet improved = new LongBitSet(0);

    RereadFile(InputFile file, String rawName, long firstSkipped) {
      this.isImported = file.kind() == InputFile.Kind.LISTED;
      this.firstSkipped = firstSkipped;
      this.isAsBefore = later.decodesAsBefore(file.partlyRead().inUtf8().contains(rawName));
    }

    void extend(long first, long end) {
      from = first == to ? from : first;
      to = end;
      lastFound = from - 1;
      known = LongBitSet.ensureCapacity(known, to - from);
      improved = LongBitSet.ensureCapacity(improved, to - from);
    }

    /**
     * An import may have read the start of a growing file before the job that is retried. What an
     * older upload has left came from another file of that name.
     */
    boolean isOfSameContent(DocumentFile stored) {
      return isImported || !later.isOlder(stored);
    }

    void match(long stored) throws IOException {
      DocumentFile file = documents.file(stored);
      if (!isOfSameContent(file)) {
        return;
      }
      firstStored = firstStored < 0 ? stored : firstStored;
      long line = documents.line(stored);
      long added = lastUpTo(line);
      if (added >= from && documents.line(added) == line) {
        boolean isLonger = isAsBefore && documents.length(added) > documents.length(stored);
        (isLonger || later.isRedone(file) ? improved : known).set(added - from);
      }
    }

    /** Before the first skipped line, a record that the index lacks has lost its id to another. */
    void dropKnown() throws IOException {
      for (long added = from; added < to; added++) {
        if (known.get(added - from)
            || (!improved.get(added - from) && documents.line(added) < firstSkipped)) {
          draft.discard(added, added + 1);
        }
      }
    }

    boolean replaces(long stored) throws IOException {
      long line = documents.line(stored);
      if (line >= firstSkipped && later.isRedone(documents.file(stored))) {
        return true;
      }
      long added = lastUpTo(line);
      return added >= from
          && draft.isLive(added)
          && (documents.line(added) == line || (isAsBefore && !documents.hasOwnId(stored)));
    }

    /**
     * The last new document that starts at this line or before it, or else one below {@code from}.
     */
    private long lastUpTo(long line) throws IOException {
      // Most calls ask for the line of the next document.
      if (lastFound + 1 < to && documents.line(lastFound + 1) == line) {
        return ++lastFound;
      }
      long low = from - 1;
      long high = to;
      while (high - low > 1) {
        long middle = (low + high) >>> 1;
        if (documents.line(middle) <= line) {
          low = middle;
        } else {
          high = middle;
        }
      }
      lastFound = low;
      return low;
    }
  }
}
