package io.termdex.analysis;

import java.io.IOException;

/** Takes batches apart, for a sink that wants one token at a time and each joiner spelled out. */
final class SingleTokens implements TokenScanner.BatchSink {
  private final TokenScanner.TokenSink sink;
  private final byte[] joiner = new byte[Joiners.LONGEST + TokenScanner.PADDING];

  SingleTokens(TokenScanner.TokenSink sink) {
    this.sink = sink;
  }

  @Override
  public void tokens(TokenBatch batch) throws IOException {
    for (int index = 0; index < batch.size; index++) {
      int start = batch.starts[index];
      int length = batch.ends[index] - start;
      int position = batch.positions[index];
      char code = batch.joiners[index];
      if (code == TokenBatch.SEPARATOR) {
        sink.separator(batch.bytes, start, length, position);
        continue;
      }
      if (code != Joiners.NONE) {
        sink.separator(joiner, 0, Joiners.spell(code, joiner), position);
      }
      sink.token(batch.bytes, start, length, position);
    }
  }
}
