package io.termdex.segment.runs;

import java.io.IOException;
import org.apache.lucene.codecs.BlockTermState;
import org.apache.lucene.index.TermState;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * What the dictionary holds for a term beside its counts: its first run, or its only occurrence.
 */
final class TermEntry extends BlockTermState {
  long offset;
  int document;
  int position;
  int joiner;

  /** Lucene gives ids and sources no count of occurrences, since each is once in a document. */
  long occurrences() {
    return Math.max(docFreq, totalTermFreq);
  }

  /** Writes it as a difference from {@code last}, which it then replaces. */
  void write(DataOutput out, boolean hasPositions, TermEntry last) throws IOException {
    if (occurrences() > 1) {
      out.writeVLong(offset - last.offset);
      last.offset = offset;
      return;
    }
    out.writeZInt(document - last.document);
    last.document = document;
    if (hasPositions) {
      out.writeVInt(position);
      out.writeVInt(joiner);
    }
  }

  /** Reads the term after the one that it holds now. Its counts have been set already. */
  void read(DataInput in, boolean hasPositions) throws IOException {
    if (occurrences() > 1) {
      offset += in.readVLong();
      return;
    }
    document += in.readZInt();
    position = hasPositions ? in.readVInt() : 0;
    joiner = hasPositions ? in.readVInt() : 0;
  }

  /** The first term of each of the dictionary's blocks is written whole. */
  void startBlock() {
    offset = 0;
    document = 0;
  }

  @Override
  public void copyFrom(TermState state) {
    super.copyFrom(state);
    TermEntry other = (TermEntry) state;
    offset = other.offset;
    document = other.document;
    position = other.position;
    joiner = other.joiner;
  }
}
