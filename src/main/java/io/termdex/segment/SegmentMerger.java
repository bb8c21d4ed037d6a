package io.termdex.segment;

import io.termdex.segment.documents.DocumentTableReader;
import io.termdex.segment.documents.DocumentTableWriter;
import io.termdex.segment.fields.FieldCopier;
import io.termdex.segment.fields.FieldsWriter;
import io.termdex.segment.postings.LiveNumbering;
import io.termdex.segment.postings.Partitions;
import io.termdex.segment.rows.SplitFiles;
import io.termdex.segment.runs.PartitionMerger;
import io.termdex.segment.runs.PartitionWriter;
import io.termdex.segment.text.StoredText;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

/**
 * Merges the live documents of several segments, in order, into a new one. Each of its partitions
 * and tables can be written by a different task.
 */
public final class SegmentMerger {
  private static final int COPIED_BYTES_PER_HEARTBEAT = 1 << 20;

  private final List<LiveSegmentReader> segments;
  private final Runnable heartbeat;

  /**
   * Prepares to merge segments, which must be in the order of their documents.
   *
   * @param heartbeat runs for each term and chunk, and may throw to stop the work
   */
  public SegmentMerger(List<LiveSegmentReader> segments, Runnable heartbeat) {
    this.segments = segments;
    this.heartbeat = heartbeat;
  }

  /** Writes one partition. The count must be at least that of each segment being merged. */
  public void writePartition(Directory directory, Path scratch, int partition, int partitionCount)
      throws IOException {
    List<PartitionMerger.Input> inputs = new ArrayList<>();
    int first = 0;
    for (LiveSegmentReader segment : segments) {
      SegmentInfo info = segment.segment().info();
      // Partition counts are powers of two, so one partition of each segment holds all the terms
      // that belong in the new one.
      inputs.add(
          new PartitionMerger.Input(
              segment.segment().partition(partition & (info.partitionCount() - 1)),
              new LiveNumbering(first, segment.getLiveDocs()),
              info.tokenCount()));
      first += segment.numDocs();
    }
    try (IndexOutput file = directory.createOutput(Partitions.file(partition), IOContext.DEFAULT)) {
      var writer = new PartitionWriter(file);
      Predicate<BytesRef> belongs = term -> Partitions.of(term, partitionCount) == partition;
      writer.writeAll(new PartitionMerger(inputs, belongs, heartbeat, writer), scratch, 0);
    }
  }

  /** Writes one table: the live documents that get the numbers {@code from} up to {@code to}. */
  public DocumentTableWriter.Summary writeTable(
      Directory directory, int split, int from, int to, boolean storeText) throws IOException {
    try (DocumentTableWriter table = new DocumentTableWriter(directory, split, storeText)) {
      int number = 0;
      for (LiveSegmentReader segment : segments) {
        if (number >= to || number + segment.numDocs() <= from) {
          number += segment.numDocs();
          continue;
        }
        Documents documents = segment.documents();
        Bits live = segment.getLiveDocs();
        var fields = new FieldCopier(segment.fieldsFiles());
        int fileEnd = 0;
        for (int document = 0; document < segment.maxDoc() && number < to; document++) {
          if ((live == null || live.get(document)) && number++ >= from) {
            if (document >= fileEnd) {
              table.startFile(documents.file(document));
              fileEnd = documents.stretchEnd(document);
            }
            if (!segment.hasFields()) {
              table
                  .fields()
                  .add(FieldsWriter.NOT_STORED, FieldsWriter.ALL_FIELDS, -1, ValueReader.PLAIN);
            }
            fields.copy(document, documents.textStart(document), table.fields());
            copy(documents, document, table, storeText);
          }
        }
      }
      return table.finish();
    }
  }

  /**
   * Writes one table as a copy of a split's files, whose pages are verified on the way.
   *
   * @param segment its place among those being merged. It must be of format 3, with no deletions
   */
  public DocumentTableWriter.Summary copyTable(
      Directory directory, int split, int segment, int originalSplit, boolean storeText)
      throws IOException {
    Segment files = segments.get(segment).segment();
    copy(files.table(originalSplit), directory, SplitFiles.Kind.DOCUMENTS.fileName(split));
    copy(files.fields(originalSplit), directory, SplitFiles.Kind.FIELDS.fileName(split));
    if (storeText) {
      copy(files.text(originalSplit), directory, SplitFiles.Kind.TEXT.fileName(split));
    }
    var table = new DocumentTableReader(files.table(originalSplit), 0);
    long tokens = 0;
    int withTokens = 0;
    for (int document = 0; document < table.documentCount(); document++) {
      long length = table.get(document, SplitFiles.DocumentColumn.LENGTH);
      tokens += length;
      withTokens += length > 0 ? 1 : 0;
    }
    return new DocumentTableWriter.Summary(
        table.documentCount(), withTokens, tokens, /* digest= */ 0);
  }

  private void copy(IndexInput shared, Directory directory, String name) throws IOException {
    IndexInput in = shared.slice(name, 0, shared.length());
    try (IndexOutput out = directory.createOutput(name, IOContext.DEFAULT)) {
      while (in.getFilePointer() < in.length()) {
        out.copyBytes(in, Math.min(COPIED_BYTES_PER_HEARTBEAT, in.length() - in.getFilePointer()));
        heartbeat.run();
      }
    }
  }

  private void copy(Documents documents, int document, DocumentTableWriter table, boolean storeText)
      throws IOException {
    heartbeat.run();
    table.startDocument();
    if (storeText) {
      StoredText text = documents.text(document);
      for (int index = 0; index < text.chunkCount(); index++) {
        StoredText.Chunk chunk = text.chunk(index);
        table.addText(chunk.utf8(), 0, chunk.utf8().length, chunk.firstPosition());
        heartbeat.run();
      }
    }
    table.endDocument(
        documents.length(document), documents.line(document), documents.ownId(document));
  }
}
