package io.termdex.analysis;

/**
 * Counts line endings: LF, CRLF, CR and the breaks between values. It takes eight bytes at a time,
 * since all plain text passes through here.
 */
public final class LineCounter {

  private long ends;

  /** 0x80 if the last byte was a CR, which a following LF belongs to. */
  private long pendingReturn;

  /**
   * The offset of the first line ending or break between values, or {@code to} if there is none.
   */
  public static int indexOfEnding(byte[] text, int from, int to) {
    int at = from;
    for (; at + Long.BYTES <= to; at += Long.BYTES) {
      long eightBytes = Bytes.eightAt(text, at);
      long endings =
          Bytes.equalTo(eightBytes, '\n')
              | Bytes.equalTo(eightBytes, '\r')
              | Bytes.equalTo(eightBytes, TokenScanner.VALUE_BREAK);
      if (endings != 0) {
        return at + (Long.numberOfTrailingZeros(endings) >>> 3);
      }
    }
    while (at < to
        && text[at] != '\n'
        && text[at] != '\r'
        && text[at] != TokenScanner.VALUE_BREAK) {
      at++;
    }
    return at;
  }

  /** Starts again at line 1. */
  public void reset() {
    ends = 0;
    pendingReturn = 0;
  }

  public void add(byte[] text, int from, int to) {
    int at = from;
    while (at + Long.BYTES <= to) {
      if (pendingReturn == 0) {
        at = addLineFeeds(text, at, to);
      }
      if (at + Long.BYTES <= to) {
        add(Bytes.eightAt(text, at), Long.BYTES);
        at += Long.BYTES;
      }
    }
    for (; at < to; at++) {
      add(text[at] & 0xffL, 1);
    }
  }

  /** Counts for as long as the text is ASCII without a CR, and returns how far that was. */
  private int addLineFeeds(byte[] text, int from, int to) {
    int feeds = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long eightBytes = Bytes.eightAt(text, at);
      if (Bytes.otherThanAscii(eightBytes, '\r') != 0) {
        break;
      }
      feeds += Long.bitCount(Bytes.equalTo(eightBytes, '\n'));
    }
    ends += feeds;
    return at;
  }

  private void add(long eightBytes, int bytes) {
    long returns = Bytes.equalTo(eightBytes, '\r');
    long feeds = Bytes.equalTo(eightBytes, '\n') | Bytes.equalTo(~eightBytes, '\0');
    ends += Long.bitCount(returns | (feeds & ~((returns << 8) | pendingReturn)));
    pendingReturn = returns >>> (8 * (bytes - 1));
  }

  /** The number of the line that the next byte is in. */
  public long line() {
    return ends + 1;
  }

  /** Puts a record's values on one line, by turning each ending between them into a tab. */
  public static void endingsToTabs(byte[] text, int from, int to) {
    for (int at = from; (at = indexOfEnding(text, at, to)) < to; ) {
      text[at++] = '\t';
    }
  }
}
