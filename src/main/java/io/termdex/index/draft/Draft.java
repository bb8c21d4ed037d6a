package io.termdex.index.draft;

import io.termdex.index.DocumentFilter;
import io.termdex.index.Index;
import io.termdex.index.Snapshot;
import io.termdex.index.manifest.ImportLog;
import io.termdex.index.manifest.IndexFolder;
import io.termdex.index.manifest.JobResult;
import io.termdex.segment.LiveSegment;
import io.termdex.segment.LiveSegmentReader;
import io.termdex.segment.SegmentInfo;
import io.termdex.segment.postings.PostingsField;
import io.termdex.storage.StorageWriter;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The next generation of an index while it is being worked out. Nothing shows, and nothing is
 * stored, before {@link #commit}. An index has one draft at a time, for one thread.
 *
 * <p>A draft numbers its documents straight through its segments, with longs.
 */
public final class Draft implements Closeable {
  /** A test of a document, by its number in the draft. */
  @FunctionalInterface
  public interface Choice {
    boolean test(long document) throws IOException;
  }

  private final Index index;
  private final Snapshot base;
  private final List<DraftSegment> segments = new ArrayList<>();
  private final List<SegmentInfo> opened = new ArrayList<>();
  private final DraftDocuments documents = new DraftDocuments(this::segmentOf);
  private final ImportChanges imports;
  private long agedOutBefore;
  private @Nullable DraftSegment recent;
  private @Nullable DraftFinder finder;

  public Draft(Index index, Path scratch) throws IOException {
    this.index = index;
    this.base = index.acquire();
    String importLog = base.manifest().importLog();
    this.imports = new ImportChanges(scratch, () -> ImportLog.open(index.folder(), importLog));
    this.agedOutBefore = base.manifest().agedOutBefore();
    for (int number = 0; number < base.segments().size(); number++) {
      LiveSegment segment = base.manifest().segments().get(number);
      segments.add(new DraftSegment(segment, base.segments().get(number), documentCount()));
    }
  }

  /** The number that the next appended document gets. Deleted ones keep theirs. */
  public long documentCount() {
    return segments.isEmpty() ? 0 : segments.get(segments.size() - 1).end();
  }

  /** Adds a new segment's documents after all others. */
  public void append(SegmentInfo info) throws IOException {
    if (info.documentCount() > 0) {
      segments.add(open(info, documentCount()));
      finder = null;
    }
  }

  /**
   * Puts one segment in the place of the adjacent ones that it was merged from, and deletes from it
   * what they have lost since. Do this last.
   */
  public void replace(List<LiveSegment> inputs, SegmentInfo output) throws IOException {
    if (output.documentCount() != inputs.stream().mapToLong(LiveSegment::documentCount).sum()) {
      throw new IllegalStateException(output.name() + " is no merge of this index's segments");
    }
    Set<String> names =
        inputs.stream().map(input -> input.info().name()).collect(Collectors.toSet());
    Map<String, DraftSegment> left = new LinkedHashMap<>();
    segments.stream()
        .filter(segment -> names.contains(segment.name()))
        .forEach(segment -> left.put(segment.name(), segment));
    DraftSegment merged = open(output, 0);
    int next = 0;
    for (LiveSegment input : inputs) {
      merged.carryOver(next, input, left.get(input.info().name()), index.folder());
      next += input.documentCount();
    }
    if (!left.isEmpty()) {
      segments.add(segments.indexOf(left.values().iterator().next()), merged);
      segments.removeIf(segment -> left.containsKey(segment.name()));
    }
  }

  public DraftDocuments documents() {
    return documents;
  }

  public boolean isLive(long document) {
    DraftSegment segment = segmentOf(document);
    return segment.isLive(segment.docId(document));
  }

  /** Whether a document from {@code from} to before {@code to}, live or not, is chosen. */
  public boolean anyMatch(long from, long to, Choice choice) throws IOException {
    for (long document = from; document < to; document++) {
      if (choice.test(document)) {
        return true;
      }
    }
    return false;
  }

  public void eachLiveOf(String source, IOConsumer<Long> visitor) throws IOException {
    finder()
        .withSource(
            source,
            document -> {
              if (isLive(document)) {
                visitor.accept(document);
              }
            });
  }

  /** Deletes the documents from {@code from} to before {@code to}. */
  public void discard(long from, long to) throws IOException {
    for (long document = from; document < to; document++) {
      delete(document);
    }
  }

  /**
   * Deletes what a selector matches, and returns how many documents that was. A draft takes one
   * such deletion.
   */
  public long delete(Selector selector, DocumentFilter filter, Instant now) throws IOException {
    AppliedDelete deletion = new AppliedDelete(this, selector);
    try (SelectedDocuments selected =
        new SelectedDocuments(base, selector, filter, DocumentFilter.Asker.job(now))) {
      for (int number = 0; number < base.segments().size(); number++) {
        deletion.applyTo(segments.get(number), selected.in(number));
      }
    }
    if (deletion.count() > 0) {
      imports.noteDeletion(deletion);
    }
    return deletion.count();
  }

  /**
   * Records that a mirror drops the files from before this time, so that compaction leaves alone
   * the segments that will soon be gone.
   */
  public void noteAgeLimit(Instant oldestKept) {
    agedOutBefore = oldestKept.toEpochMilli();
  }

  public ImportChanges imports() {
    return imports;
  }

  /** Whether there is anything to commit. */
  public boolean hasChanges() {
    List<LiveSegment> kept =
        segments.stream().filter(segment -> !segment.isEmpty()).map(DraftSegment::before).toList();
    return imports.changes(base.manifest().importLog())
        || !kept.equals(base.manifest().segments())
        || segments.stream().anyMatch(segment -> segment.hasChanged() && !segment.isEmpty());
  }

  /** The generation that lookups will see once this draft is done with. */
  public long generation() {
    return base.manifest().generation() + (hasChanges() ? 1 : 0);
  }

  /**
   * Publishes the draft, whole. If this throws, only {@link Index#finishCommit} can tell whether it
   * did.
   *
   * @param owner the job whose id the names of new files start with. Clean-up leaves them alone
   *     while that job runs
   * @param sequence the sequence of the last of the jobs
   */
  public void commit(StorageWriter writer, String owner, Map<String, JobResult> jobs, long sequence)
      throws IOException {
    IndexFolder folder = index.folder();
    List<LiveSegment> listed = new ArrayList<>();
    for (DraftSegment segment : segments) {
      if (!segment.isEmpty()) {
        listed.add(segment.store(writer, folder, newName(owner)));
      }
    }
    String importLog = base.manifest().importLog();
    if (imports.changes(importLog)) {
      importLog = newName(owner);
      writer.create(folder.child(IndexFolder.IMPORTS, importLog), imports::write);
    }
    index.commit(
        writer,
        base.manifest().next(List.copyOf(listed), importLog, jobs, sequence, agedOutBefore));
  }

  /** A name for a segment or file that has never been used, and that shows its owner. */
  public static String newName(String owner) {
    return owner + "." + Long.toHexString(UUID.randomUUID().getLeastSignificantBits());
  }

  @Override
  public void close() throws IOException {
    opened.forEach(index.openSegments()::release);
    IOUtils.close(base, imports);
  }

  void delete(long document) throws IOException {
    DraftSegment segment = segmentOf(document);
    if (segment.isLive(segment.docId(document))) {
      segment.delete(segment.docId(document));
    }
  }

  /**
   * Whether a document was live in the generation before, or is new, and this draft has deleted it.
   */
  boolean hasLost(long document) {
    DraftSegment segment = segmentOf(document);
    return segment.hasLost(segment.docId(document));
  }

  DraftFinder finder() throws IOException {
    if (finder == null) {
      finder = new DraftFinder(segments);
    }
    return finder;
  }

  /** The ids or the sources of the segments from a document on. */
  MergedNames namesFrom(long document, PostingsField field) throws IOException {
    return new MergedNames(
        segments.stream().filter(segment -> segment.start >= document).toList(), field);
  }

  private DraftSegment segmentOf(long document) {
    if (recent == null || document < recent.start || document >= recent.end()) {
      recent = search(document);
    }
    return recent;
  }

  private DraftSegment search(long document) {
    int low = 0;
    for (int high = segments.size() - 1; low < high; ) {
      int middle = (low + high) >>> 1;
      if (document < segments.get(middle).end()) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return segments.get(low);
  }

  private DraftSegment open(SegmentInfo info, long start) throws IOException {
    LiveSegmentReader reader = new LiveSegmentReader(index.openSegments().acquire(info), null);
    opened.add(info);
    return new DraftSegment(new LiveSegment(info, null), reader, start);
  }
}
