package io.termdex.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import org.apache.lucene.util.ArrayUtil;

/**
 * Finds the tokens of documents of any size, in constant memory, straight from valid UTF-8.
 *
 * <p>A document is taken in chunks that are cut between tokens, so the plain analyzer finds the
 * same tokens in one chunk alone. That is what lets a snippet read one chunk of a large document.
 */
public abstract class TokenScanner {
  /** The largest size of a chunk, in bytes. */
  public static final int CHUNK_BYTES = 32 * 1024;

  /** Stands between the values of a record. UTF-8 never has this byte. */
  public static final byte VALUE_BREAK = (byte) 0xFF;

  /** How many bytes can be read past a token's end, so that a sink may read whole longs. */
  public static final int PADDING = 2 * Long.BYTES;

  /** This many bytes are too long for a token even after folding has shortened them. */
  private static final int LONG_TOKEN_TAIL = 8 * Token.MAX_BYTES;

  /**
   * Takes the tokens that are to be indexed. A batch is never empty, spans no two chunks, and is
   * valid during the call only.
   */
  @FunctionalInterface
  public interface BatchSink {
    void tokens(TokenBatch batch) throws IOException;
  }

  /**
   * Takes each token that is to be indexed. The array is reused, so a sink must copy what it keeps.
   */
  @FunctionalInterface
  public interface TokenSink {
    void token(byte[] bytes, int offset, int length, int position) throws IOException;

    /**
     * Takes a token's {@link Token#joiner joiner} or {@link Token#suffixTerm suffix}, with that
     * token's position.
     */
    default void separator(byte[] bytes, int offset, int length, int position) throws IOException {}
  }

  /** Takes each chunk after its tokens. Positions within it count from {@code firstPosition}. */
  @FunctionalInterface
  public interface ChunkSink {
    void chunk(byte[] text, int from, int to, int firstPosition) throws IOException;
  }

  final Analysis analysis;
  final TokenOutput output;
  private final byte[] window = new byte[CHUNK_BYTES];
  private byte[] stripped = {};
  private int chunkPosition;
  private final ValuePositions values = new ValuePositions();

  /** Where the record that is being scanned starts in its array, or -1 for any other text. */
  private int recordStart = -1;

  TokenScanner(Analysis analysis, BatchSink sink) {
    this.analysis = analysis;
    this.output = new TokenOutput(sink);
  }

  /** Scans a document from a stream. It may hold {@link #VALUE_BREAK}s. */
  public final void scan(InputStream text, ChunkSink chunks) throws IOException {
    startDocument();
    int length = text.readNBytes(window, 0, CHUNK_BYTES);
    while (length == CHUNK_BYTES) {
      int cut = scanUpToCut(window, 0, chunks);
      int rest = CHUNK_BYTES - cut;
      System.arraycopy(window, cut, window, 0, rest);
      length = rest + text.readNBytes(window, rest, cut);
    }
    scanChunk(window, 0, length, chunks);
    endDocument();
  }

  /**
   * Scans a document that is in memory. Version 1 overwrites its {@link #VALUE_BREAK}s with line
   * endings.
   */
  public final void scan(byte[] text, int from, int to, ChunkSink chunks) throws IOException {
    startDocument();
    while (to - from >= CHUNK_BYTES) {
      from = scanUpToCut(text, from, chunks);
    }
    scanChunk(text, from, to, chunks);
    endDocument();
  }

  /** Scans a record's text, and returns where its values lie. That is valid until the next. */
  public final ValuePositions scanRecord(byte[] text, int from, int to, ChunkSink chunks)
      throws IOException {
    values.clear();
    if (analysis.isPastVersion1()) {
      recordStart = from;
      values.startValue(0, 0);
    }
    try {
      scan(text, from, to, chunks);
    } finally {
      recordStart = -1;
    }
    values.end(output.position);
    return values;
  }

  /** How many tokens of the last document went to the sink. */
  public final int tokenCount() {
    return output.tokenCount;
  }

  /** How many tokens of the last document were left out for their length. */
  public final int longTokenCount() {
    return output.longTokenCount;
  }

  /**
   * Finds the tokens of one chunk, or of one value in it.
   *
   * @param isAscii true if the text is already known to be all ASCII
   */
  abstract void tokenize(byte[] text, int from, int to, boolean isAscii) throws IOException;

  /**
   * Returns the last offset at which the text can be cut without splitting a token, whatever
   * follows {@code to}, or {@code from} if there is none. {@code to} is never inside a character.
   */
  abstract int lastBoundary(byte[] text, int from, int to) throws IOException;

  /** Called before a document's first value, and before each further one. */
  void startValue() {}

  void endValue() throws IOException {}

  final int nextPosition() {
    return output.position;
  }

  /**
   * Scans the next part of a document that was started, and returns what a {@link ChunkSink} would
   * be told is its first position.
   */
  final int scanPiece(byte[] text, int from, int to) throws IOException {
    scanChunk(text, from, to, (chunk, start, end, first) -> {});
    return chunkPosition;
  }

  /**
   * Where a piece of a chunk that reaches to {@code least} can end. No analyzer has a token that
   * spans a space, a line feed or a break between values.
   */
  final int pieceEnd(byte[] chunk, int from, int least) {
    for (int at = least; at < chunk.length; at++) {
      if (chunk[at] == '\n'
          || chunk[at] == VALUE_BREAK
          || (chunk[at] == ' ' && startOfCodeAt(chunk, from, at, chunk.length) < 0)) {
        return at + 1;
      }
    }
    return chunk.length;
  }

  final void startDocument() {
    startValue();
    output.startDocument();
  }

  private void endDocument() throws IOException {
    endValue();
    output.flush();
  }

  /**
   * Leaves a position empty. Before a chunk's first token, the chunk's own first position moves
   * too, since analyzing that chunk alone would not show the gap.
   */
  final void leaveGap() {
    if (output.position == chunkPosition) {
      chunkPosition++;
    }
    output.position++;
  }

  static int characterStart(byte[] text, int index) {
    while ((text[index] & 0xC0) == 0x80) {
      index--;
    }
    return index;
  }

  private int scanUpToCut(byte[] text, int from, ChunkSink chunks) throws IOException {
    int end = characterStart(text, from + CHUNK_BYTES - 1);
    int cut = lastBoundary(text, from, end);
    for (int code; cut > from && (code = startOfCodeAt(text, from, cut, end)) >= 0; ) {
      cut = code > from ? lastBoundary(text, from, code) : from;
    }
    if (cut > from && text[cut] == '\n' && text[cut - 1] == '\r') {
      cut--; // A CRLF that was split between chunks would count as two line endings.
    }
    if (cut > from) {
      scanChunk(text, from, cut, chunks);
      return cut;
    }
    // One token fills the whole chunk and has to be cut. If its tail is too long as well, only the
    // next chunk counts it, so that it is counted once.
    cut = characterStart(text, end - LONG_TOKEN_TAIL);
    int code = startOfCodeAt(text, from, cut, end);
    cut = code >= 0 ? code : cut;
    int longTokensBefore = output.longTokenCount;
    scanChunk(text, from, cut, chunks);
    if (output.longTokenCount > longTokensBefore && holdsLongToken(text, cut, end)) {
      output.longTokenCount--;
      output.position--;
    }
    return cut;
  }

  /** The tail may hold no token at all, as when it is only combining marks without their letter. */
  private boolean holdsLongToken(byte[] text, int from, int to) {
    return analysis.tokens(new String(text, from, to - from, UTF_8)).stream()
        .anyMatch(Token::isTooLong);
  }

  private void scanChunk(byte[] text, int from, int to, ChunkSink chunks) throws IOException {
    chunkPosition = output.position;
    if (Bytes.isAsciiWithout(text, from, to, TerminalCodes.ESCAPE)) {
      tokenize(text, from, to, true);
      output.flush();
    } else {
      tokenizeValues(text, from, to);
    }
    chunks.chunk(text, from, to, chunkPosition);
  }

  private void tokenizeValues(byte[] text, int from, int to) throws IOException {
    if (!analysis.isPastVersion1()) {
      ValueBreaks.toLineEnds(text, from, to);
    }
    int start = from;
    for (int end; (end = Bytes.indexOf(text, start, to, VALUE_BREAK)) < to; start = end + 1) {
      tokenizeText(text, start, end);
      endValue();
      output.position += ValueBreaks.POSITIONS;
      if (recordStart >= 0) {
        values.startValue(end + 1 - recordStart, output.position);
      }
      startValue();
    }
    tokenizeText(text, start, to);
  }

  private void tokenizeText(byte[] text, int from, int to) throws IOException {
    if (analysis.dropsTerminalCodes() && Bytes.indexOf(text, from, to, TerminalCodes.ESCAPE) < to) {
      stripped = ArrayUtil.growNoCopy(stripped, to - from);
      tokenize(stripped, 0, TerminalCodes.strip(text, from, to, stripped), false);
    } else {
      tokenize(text, from, to, false);
    }
    output.flush();
  }

  final int startOfCodeAt(byte[] text, int from, int at, int to) {
    return analysis.dropsTerminalCodes() ? TerminalCodes.startOfCodeAt(text, from, at, to) : -1;
  }
}
