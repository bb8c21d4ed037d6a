package io.termdex.segment.runs;

import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.codecs.BlockTermState;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.codecs.FieldsConsumer;
import org.apache.lucene.codecs.NormsProducer;
import org.apache.lucene.codecs.PostingsWriterBase;
import org.apache.lucene.codecs.lucene90.blocktree.Lucene90BlockTreeTermsWriter;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.SegmentWriteState;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.store.NoLockFactory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.InfoStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes one partition: it copies each term's runs end to end, and gives the term to Lucene's
 * dictionary. That has its own loop over the terms, so it asks a {@link Source} for each in turn.
 */
public final class PartitionWriter {
  private static final int BUFFER_BYTES = 256 * 1024;

  /** Gives the terms by field, and within a field in byte order. */
  @FunctionalInterface
  public interface Source {
    /** Calls {@link #startTerm} and appends that term's runs, or returns false at the end. */
    boolean writeNextTerm() throws IOException;
  }

  private final IndexOutput out;

  private final RunHeader incoming = new RunHeader();
  private final byte[] buffer = new byte[BUFFER_BYTES];
  private int buffered;
  private long written;

  /** The field of the term that was written last, until the dictionary has taken that term. */
  private @Nullable PostingsField field;

  private final BytesRefBuilder term = new BytesRefBuilder();
  private TermEntry entry = new TermEntry();
  private int lastDocument;
  private boolean hasEnded;

  public PartitionWriter(IndexOutput out) {
    this.out = out;
  }

  /**
   * Writes the whole file.
   *
   * @param scratch an empty folder, where the dictionary waits until the runs are written
   * @param digest names the tables whose docIDs the postings use
   */
  public void writeAll(Source source, Path scratch, long digest) throws IOException {
    CodecUtil.writeHeader(out, PartitionFile.CODEC, PartitionFile.VERSION);
    try (Directory files = new NIOFSDirectory(scratch, NoLockFactory.INSTANCE)) {
      writeRuns(source, files);
      List<Long> offsets = new ArrayList<>();
      for (String name : PartitionFile.DICTIONARY_FILES) {
        offsets.add(out.getFilePointer());
        try (IndexInput in = files.openInput(name, IOContext.READONCE)) {
          out.copyBytes(in, in.length());
        }
      }
      offsets.add(out.getFilePointer());
      for (long offset : offsets) {
        out.writeLong(offset);
      }
    }
    out.writeLong(digest);
    CodecUtil.writeFooter(out);
  }

  public void startTerm(PostingsField termField, BytesRef bytes) throws IOException {
    // If the term occurs only once, its run is removed again, so it must stay in the buffer.
    if (buffered > BUFFER_BYTES / 2) {
      drain();
    }
    field = termField;
    term.copyBytes(bytes);
    entry = new TermEntry();
    entry.offset = written + buffered;
    lastDocument = -1;
  }

  /**
   * Appends a run as a {@link RunEncoder} gave it.
   *
   * @param firstDocument the docID of the document that the run knows as 0
   */
  public void append(int firstDocument, byte[] run) throws IOException {
    int bodyAt = incoming.read(run, 0);
    append(firstDocument + incoming.gap - 1, incoming, run, bodyAt);
  }

  /** Appends a run that starts at a document. Only its header's gap changes. */
  void append(int document, RunHeader header, byte[] body, int bodyAt) throws IOException {
    header.gap = document - lastDocument;
    lastDocument = document + header.span;
    entry.docFreq += header.gap == 0 ? 0 : header.documents;
    entry.totalTermFreq += header.occurrences;
    entry.document = document;
    entry.position = header.position;
    entry.joiner = header.joiner;
    if (buffered + RunHeader.MAX_BYTES + header.bodyLength > BUFFER_BYTES) {
      drain();
    }
    buffered = header.write(buffer, buffered);
    System.arraycopy(body, bodyAt, buffer, buffered, header.bodyLength);
    buffered += header.bodyLength;
  }

  private void writeRuns(Source source, Directory files) throws IOException {
    var state =
        new SegmentWriteState(
            InfoStream.NO_OUTPUT,
            files,
            PartitionFile.segment(files),
            PostingsField.describeAll(/* hasNorms= */ false),
            /* segUpdates= */ null,
            IOContext.DEFAULT);
    try (FieldsConsumer dictionary =
        new Lucene90BlockTreeTermsWriter(
            state,
            new TermEntryWriter(),
            Lucene90BlockTreeTermsWriter.DEFAULT_MIN_BLOCK_SIZE,
            Lucene90BlockTreeTermsWriter.DEFAULT_MAX_BLOCK_SIZE)) {
      dictionary.write(new OnePassFields(wanted -> nextTermOf(wanted, source)), /* norms= */ null);
    }
    drain();
  }

  /** Returns null once the source has ended, or has reached a later field. */
  private @Nullable BytesRef nextTermOf(PostingsField wanted, Source source) throws IOException {
    if (field == null && !hasEnded) {
      hasEnded = !source.writeNextTerm();
    }
    if (field != wanted) {
      return null;
    }
    field = null;
    if (entry.totalTermFreq == 1) {
      buffered = (int) (entry.offset - written); // The dictionary holds this one itself.
    }
    if (!wanted.hasPositions()) {
      entry.totalTermFreq = -1;
    }
    return term.get();
  }

  private void drain() throws IOException {
    out.writeBytes(buffer, buffered);
    written += buffered;
    buffered = 0;
  }

  /** Gives the dictionary each term's entry. */
  private final class TermEntryWriter extends PostingsWriterBase {
    private final TermEntry last = new TermEntry();

    @Override
    public @Nullable BlockTermState writeTerm(
        BytesRef bytes, TermsEnum terms, FixedBitSet documentsSeen, NormsProducer norms) {
      if (entry.docFreq == 0) {
        return null;
      }
      documentsSeen.set(0);
      return entry;
    }

    @Override
    public void encodeTerm(DataOutput to, FieldInfo of, BlockTermState state, boolean startsBlock)
        throws IOException {
      if (startsBlock) {
        last.startBlock();
      }
      ((TermEntry) state).write(to, PartitionFile.hasPositions(of), last);
    }

    @Override
    public void init(IndexOutput terms, SegmentWriteState state) {}

    @Override
    public void setField(FieldInfo next) {}

    @Override
    public void close() {}
  }
}
