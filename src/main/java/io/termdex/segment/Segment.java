package io.termdex.segment;

import com.github.benmanes.caffeine.cache.Caffeine;
import io.termdex.segment.fields.FieldsFile;
import io.termdex.segment.fields.Tally;
import io.termdex.segment.postings.LucenePartition;
import io.termdex.segment.postings.Partition;
import io.termdex.segment.postings.Partitions;
import io.termdex.segment.rows.SplitFiles.Kind;
import io.termdex.segment.runs.PartitionReader;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.PagedFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;

/**
 * A segment's files, each opened when it is first needed, so a lookup touches one partition. Safe
 * for many threads, but must not be closed while one reads: its files may be memory-mapped.
 */
public final class Segment implements Closeable {
  private final Storage storage;
  private final String folder;
  private final SegmentInfo info;
  private final int[] firstDocuments;
  private final AtomicReferenceArray<Partition> partitions;
  private final AtomicReferenceArray<IndexInput> tables;
  private final AtomicReferenceArray<IndexInput> texts;
  private final AtomicReferenceArray<IndexInput> fields;
  private final Deque<Closeable> opened = new ConcurrentLinkedDeque<>();

  /**
   * A lock for each file that is being opened, so that one which is slow to open holds up no other.
   */
  private final Map<List<?>, Object> opening = new ConcurrentHashMap<>();

  /**
   * The tallies of format 2's blocks, which that format does not store. They can be worked out
   * again, so they are dropped when the heap is short.
   */
  private final Map<Object, Tally> format2Tallies;

  public Segment(Storage storage, String indexFolder, SegmentInfo info) {
    this.storage = storage;
    this.folder = folder(indexFolder, info);
    this.info = info;
    format2Tallies =
        info.listsFiles()
            ? Map.of()
            : Caffeine.newBuilder().softValues().<Object, Tally>build().asMap();
    int splits = info.tables().size();
    firstDocuments = new int[splits + 1];
    for (int split = 0; split < splits; split++) {
      firstDocuments[split + 1] = firstDocuments[split] + info.tables().get(split).documentCount();
    }
    partitions = new AtomicReferenceArray<>(info.partitionCount());
    tables = new AtomicReferenceArray<>(splits);
    texts = new AtomicReferenceArray<>(splits);
    fields = new AtomicReferenceArray<>(splits);
  }

  static String folder(String indexFolder, SegmentInfo info) {
    return indexFolder + "/" + LiveSegment.SEGMENTS + "/" + info.name();
  }

  public SegmentInfo info() {
    return info;
  }

  @Override
  public synchronized void close() throws IOException {
    IOUtils.close(opened);
  }

  Storage storage() {
    return storage;
  }

  int documentCount() {
    return firstDocuments[firstDocuments.length - 1];
  }

  int firstDocument(int split) {
    return firstDocuments[split];
  }

  int splitOf(int document) {
    int found = Arrays.binarySearch(firstDocuments, document);
    int split = found >= 0 ? found : -found - 2;
    while (firstDocuments[split + 1] == document) {
      split++; // Passes over splits with no documents.
    }
    return split;
  }

  Partition partition(int number) throws IOException {
    return once(partitions, number, () -> openPartition(number));
  }

  IndexInput table(int split) throws IOException {
    return once(tables, split, () -> open(Kind.DOCUMENTS, split));
  }

  IndexInput text(int split) throws IOException {
    return once(texts, split, () -> open(Kind.TEXT, split));
  }

  IndexInput fields(int split) throws IOException {
    return once(fields, split, () -> open(Kind.FIELDS, split));
  }

  FieldsFile fieldsFile(int split) throws IOException {
    return new FieldsFile(
        fields(split).clone(),
        firstDocuments[split],
        () -> text(split),
        this::fileEnds,
        /* isFormat2= */ !info.listsFiles(),
        format2Tallies);
  }

  private List<Integer> fileEnds(int start, int end) throws IOException {
    var documents = new Documents(this);
    List<Integer> ends = new ArrayList<>();
    for (int document = start; document < end; ) {
      document = Math.min(end, documents.stretchEnd(document));
      ends.add(document);
    }
    return ends;
  }

  private <T> T once(AtomicReferenceArray<T> slots, int index, IOSupplier<T> opener)
      throws IOException {
    if (slots.get(index) == null) {
      List<?> slot = List.of(slots, index);
      synchronized (opening.computeIfAbsent(slot, unused -> new Object())) {
        if (slots.get(index) == null) {
          slots.set(index, opener.get());
        }
      }
      opening.remove(slot);
    }
    return slots.get(index);
  }

  private Partition openPartition(int number) throws IOException {
    if (!info.listsFiles()) {
      return kept(new LucenePartition(storage, folder, number));
    }
    IndexInput file = openListed(Partitions.file(number), PartitionReader::checkHeader);
    PartitionReader.fetchAhead(storage, file);
    return kept(new PartitionReader(file));
  }

  private Partition kept(Partition partition) {
    opened.push(partition);
    return partition;
  }

  private IndexInput open(Kind kind, int split) throws IOException {
    return info.listsFiles()
        ? openListed(kind.fileName(split), kind::checkHeader)
        : openUnlisted(kind, split);
  }

  private IndexInput openListed(String name, IOConsumer<IndexInput> checkHeader)
      throws IOException {
    PagedFile file = info.open(storage, folder, name);
    try {
      checkHeader.accept(file.head());
      opened.push(file);
      return file.content();
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(file);
      throw e;
    }
  }

  /** Opens a file of format 1 or 2. */
  private IndexInput openUnlisted(Kind kind, int split) throws IOException {
    Directory directory = storage.directory(folder);
    IndexInput in = null;
    try {
      in = directory.openInput(kind.fileName(split), IOContext.READ);
      kind.checkHeader(in);
      CodecUtil.retrieveChecksum(in);
      opened.push(directory);
      opened.push(in);
      return in;
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(in, directory);
      throw e;
    }
  }
}
