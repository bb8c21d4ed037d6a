package io.termdex.segment;

import io.termdex.storage.Storage;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.store.ChecksumIndexInput;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.OutputStreamIndexOutput;
import org.apache.lucene.util.FixedBitSet;

/**
 * What has been deleted from a segment, as of one manifest.
 *
 * @param file the name of the file that says which documents are left
 */
public record Deletions(String file, int documentCount, long tokenCount) {
  private static final String CODEC = "TermdexDeletions";
  private static final int VERSION = 1;
  private static final int BUFFER_BYTES = 8192;

  public static void write(FixedBitSet live, OutputStream file) throws IOException {
    try (IndexOutput out = new OutputStreamIndexOutput(CODEC, CODEC, file, BUFFER_BYTES)) {
      CodecUtil.writeHeader(out, CODEC, VERSION);
      for (long word : live.getBits()) {
        out.writeLong(word);
      }
      CodecUtil.writeFooter(out);
    }
  }

  /** The segment's live documents, from the file in {@code folder}. */
  public FixedBitSet readLive(Storage storage, String folder, SegmentInfo segment)
      throws IOException {
    FixedBitSet live = new FixedBitSet(segment.documentCount());
    try (Directory directory = storage.directory(folder);
        ChecksumIndexInput in = directory.openChecksumInput(file, IOContext.READONCE)) {
      CodecUtil.checkHeader(in, CODEC, VERSION, VERSION);
      in.readLongs(live.getBits(), 0, live.getBits().length);
      CodecUtil.checkFooter(in);
    }
    return live;
  }
}
