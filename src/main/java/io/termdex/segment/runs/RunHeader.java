package io.termdex.segment.runs;

import org.apache.lucene.store.ByteArrayDataInput;

/** What stands before a run or a block, as the package's description lays it out. */
final class RunHeader {
  static final int MAX_BYTES = 32;
  static final int BLOCK_DOCUMENTS = 128;

  /** The distance from the last document before it to its first. */
  int gap;

  int documents;
  int occurrences;

  /** The distance from its first document to its last. */
  int span;

  int largestCount;
  int bodyLength;

  /** A run with one occurrence has no body, and keeps that position and joiner in its header. */
  int position;

  int joiner;

  private final ByteArrayDataInput in = new ByteArrayDataInput();

  void setSingle(int newGap, int newPosition, int newJoiner) {
    gap = newGap;
    position = newPosition;
    joiner = newJoiner;
    documents = 1;
    occurrences = 1;
    largestCount = 1;
    span = 0;
    bodyLength = 0;
  }

  boolean isSingle() {
    return occurrences == 1;
  }

  /** Whether its body is several blocks, each with a header of its own. */
  boolean holdsBlocks() {
    return documents > BLOCK_DOCUMENTS;
  }

  boolean hasRepeats() {
    return occurrences > documents;
  }

  /** Whether a header that starts with this byte goes on with the document before. */
  static boolean continuesDocument(byte first) {
    return first == 0 || first == 1;
  }

  /** Returns the offset after it. */
  int write(byte[] bytes, int at) {
    if (isSingle()) {
      at = BitPacking.writeVInt(gap << 1 | 1, bytes, at);
      return BitPacking.writeVInt(joiner, bytes, BitPacking.writeVInt(position, bytes, at));
    }
    at = BitPacking.writeVInt(gap << 1, bytes, at);
    at = BitPacking.writeVInt((documents - 1) << 1 | (hasRepeats() ? 1 : 0), bytes, at);
    if (hasRepeats()) {
      at = BitPacking.writeVInt(occurrences - documents, bytes, at);
    }
    if (documents > 1) {
      at = BitPacking.writeVInt(span, bytes, at);
      at = hasRepeats() ? BitPacking.writeVInt(largestCount, bytes, at) : at;
    }
    return BitPacking.writeVInt(bodyLength, bytes, at);
  }

  /** Returns the offset after it. */
  int read(byte[] bytes, int at) {
    in.reset(bytes, at, bytes.length - at);
    int first = in.readVInt();
    if ((first & 1) == 1) {
      setSingle(first >>> 1, in.readVInt(), in.readVInt());
      return in.getPosition();
    }
    int shape = in.readVInt();
    gap = first >>> 1;
    documents = (shape >>> 1) + 1;
    occurrences = documents + ((shape & 1) == 1 ? in.readVInt() : 0);
    span = documents > 1 ? in.readVInt() : 0;
    largestCount = documents > 1 && hasRepeats() ? in.readVInt() : occurrences - documents + 1;
    bodyLength = in.readVInt();
    return in.getPosition();
  }
}
