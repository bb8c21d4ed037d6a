package io.termdex.segment.runs;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.segment.postings.FieldTerms;
import io.termdex.segment.postings.Partition;
import io.termdex.segment.postings.PostingsField;
import io.termdex.storage.FetchesAhead;
import io.termdex.storage.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IORunnable;
import org.apache.lucene.codecs.BlockTermState;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.codecs.PostingsReaderBase;
import org.apache.lucene.codecs.lucene90.blocktree.Lucene90BlockTreeTermsReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.ByteBuffersDataInput;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.ByteBuffersIndexInput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FilterDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;

/** Reads a partition that a {@link PartitionWriter} wrote. Safe for many threads. */
public final class PartitionReader implements Partition {
  private final IndexInput runs;
  private final FieldsProducer dictionary;

  /** Reads a file that someone else keeps open. */
  public PartitionReader(IndexInput shared) throws IOException {
    IndexInput file = shared.clone();
    file.seek(CodecUtil.headerLength(PartitionFile.CODEC));
    // The input goes on past the last run, so a cursor can always read a whole header.
    runs = file.slice("runs", file.getFilePointer(), file.length() - file.getFilePointer());
    atTrailer(file);
    Map<String, IndexInput> parts = new HashMap<>();
    long start = file.readLong();
    for (String name : PartitionFile.DICTIONARY_FILES) {
      long end = file.readLong();
      parts.put(name, file.slice(name, start, end - start));
      start = end;
    }
    Directory files =
        new FilterDirectory(new ByteBuffersDirectory()) {
          @Override
          public IndexInput openInput(String name, IOContext context) {
            return requireNonNull(parts.get(name));
          }
        };
    var state =
        new SegmentReadState(
            files,
            PartitionFile.segment(files),
            PostingsField.describeAll(/* hasNorms= */ false),
            IOContext.READ);
    dictionary = new Lucene90BlockTreeTermsReader(new TermEntryReader(), state);
  }

  /**
   * Fetches side by side what opening a partition and seeking a term would read in turn: the header
   * of the terms, and their whole index.
   */
  public static void fetchAhead(Storage storage, IndexInput shared) throws IOException {
    if (storage.isFar() && shared instanceof FetchesAhead remote) {
      IndexInput trailer = atTrailer(shared.clone());
      long terms = trailer.readLong();
      long termIndex = trailer.readLong();
      long summary = trailer.readLong();
      storage.sideBySide(
          List.<IORunnable>of(
              () -> remote.fetchAhead(terms, terms + 1),
              () -> remote.fetchAhead(termIndex, summary)),
          IORunnable::run);
    }
  }

  @CanIgnoreReturnValue
  private static IndexInput atTrailer(IndexInput file) throws IOException {
    file.seek(file.length() - CodecUtil.footerLength() - PartitionFile.TRAILER_BYTES);
    return file;
  }

  /** Fails unless a file is a partition, in a version that can be read. */
  public static void checkHeader(IndexInput header) throws IOException {
    CodecUtil.checkHeader(
        header, PartitionFile.CODEC, PartitionFile.VERSION, PartitionFile.VERSION);
  }

  /** The digest that a partition was written with. */
  public static long digest(IndexInput file) throws IOException {
    file.seek(file.length() - CodecUtil.footerLength() - Long.BYTES);
    return file.readLong();
  }

  /** Reads one run as a {@link RunEncoder} gave it, with the docIDs that it was given. */
  public static PostingsEnum postingsOf(byte[] run) {
    var header = new RunHeader();
    header.read(run, 0);
    var entry = new TermEntry();
    entry.docFreq = header.documents;
    entry.totalTermFreq = header.occurrences;
    entry.document = header.gap - 1;
    entry.position = header.position;
    entry.joiner = header.joiner;
    var bytes = ByteBuffer.wrap(run).order(ByteOrder.LITTLE_ENDIAN);
    var postings =
        new RunPostings(new ByteBuffersIndexInput(new ByteBuffersDataInput(List.of(bytes)), "run"));
    postings.start(entry, /* withPositions= */ true);
    return postings;
  }

  @Override
  public Terms terms(PostingsField field) throws IOException {
    Terms terms = dictionary.terms(field.luceneName());
    return terms == null ? new FieldTerms.Empty(field) : terms;
  }

  @Override
  public void close() throws IOException {
    dictionary.close();
  }

  BlockCursor newCursor() {
    return new BlockCursor(runs.clone());
  }

  /** Reads the dictionary's entries, and turns them into posting lists. */
  private final class TermEntryReader extends PostingsReaderBase {
    @Override
    public BlockTermState newTermState() {
      return new TermEntry();
    }

    @Override
    public void decodeTerm(DataInput in, FieldInfo field, BlockTermState state, boolean startsBlock)
        throws IOException {
      TermEntry entry = (TermEntry) state;
      if (startsBlock) {
        entry.startBlock();
      }
      entry.read(in, PartitionFile.hasPositions(field));
    }

    @Override
    public RunPostings postings(
        FieldInfo field, BlockTermState state, @Nullable PostingsEnum reuse, int flags) {
      RunPostings postings =
          reuse instanceof RunPostings own && own.reads(runs) ? own : new RunPostings(runs);
      postings.start((TermEntry) state, PartitionFile.hasPositions(field));
      return postings;
    }

    @Override
    public ImpactsEnum impacts(FieldInfo field, BlockTermState state, int flags) {
      return postings(field, state, null, flags);
    }

    @Override
    public void init(IndexInput terms, SegmentReadState state) {}

    @Override
    public void checkIntegrity() {} // Storage checks each part of the file as it is read.

    @Override
    public void close() {}
  }
}
