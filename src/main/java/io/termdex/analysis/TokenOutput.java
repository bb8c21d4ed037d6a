package io.termdex.analysis;

import java.io.IOException;

/**
 * Gives a document's tokens their positions, and hands them on in batches.
 *
 * <p>All terms of a batch lie in one array. Its first part is for a scanner's copy of the text, in
 * which most terms can stay where they are. Other terms are copied to the part after that.
 */
final class TokenOutput {
  /** Scanners work on whole blocks of 64 bytes, and so may write past the end of the text. */
  private static final int COPIES_START = TokenScanner.CHUNK_BYTES + 2 * Long.SIZE;

  private static final int COPIES_END = COPIES_START + 8 * TokenBatch.CAPACITY;

  final byte[] bytes = new byte[COPIES_END + TokenScanner.PADDING];
  final TokenBatch batch = new TokenBatch();

  /** The position of the next token. */
  int position;

  int tokenCount;
  int longTokenCount;

  private final TokenScanner.BatchSink sink;
  private int nextCopy = COPIES_START;

  TokenOutput(TokenScanner.BatchSink sink) {
    this.sink = sink;
    batch.bytes = bytes;
  }

  void startDocument() {
    batch.size = 0;
    position = 0;
    tokenCount = 0;
    longTokenCount = 0;
  }

  /** Adds a token at the next position. One that is too long only takes the position up. */
  void addToken(byte[] term, int offset, int length, int joiner) throws IOException {
    if (length <= Token.MAX_BYTES) {
      add(term, offset, length, position, joiner);
      tokenCount++;
    } else {
      longTokenCount++;
    }
    position++;
  }

  void addSeparator(byte[] term, int length, int tokenPosition) throws IOException {
    add(term, 0, length, tokenPosition, TokenBatch.SEPARATOR);
  }

  /** Returns how many entries a scanner may write into the batch itself. That is at least one. */
  int makeRoom() throws IOException {
    if (batch.size == TokenBatch.CAPACITY) {
      flush();
    }
    return TokenBatch.CAPACITY - batch.size;
  }

  /** Takes note of tokens that a scanner has written into the batch, at consecutive positions. */
  void wrote(int tokens) {
    batch.size += tokens;
    position += tokens;
    tokenCount += tokens;
  }

  /** Hands on what has gathered. After that, the text in {@link #bytes} may be overwritten. */
  void flush() throws IOException {
    if (batch.size > 0) {
      sink.tokens(batch);
    }
    batch.size = 0;
    nextCopy = COPIES_START;
  }

  private void add(byte[] term, int offset, int length, int at, int joiner) throws IOException {
    if (batch.size == TokenBatch.CAPACITY || nextCopy + length > COPIES_END) {
      flush();
    }
    int start = offset;
    if (term != bytes) {
      start = nextCopy;
      System.arraycopy(term, offset, bytes, start, length);
      nextCopy += length;
    }
    int index = batch.size++;
    batch.starts[index] = start;
    batch.ends[index] = start + length;
    batch.positions[index] = at;
    batch.joiners[index] = (char) joiner;
  }
}
