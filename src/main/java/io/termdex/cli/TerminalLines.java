package io.termdex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.lucene.util.IOConsumer;

/**
 * Cuts a stream of UTF-8 into lines, each with its LF. A very long one comes in pieces, which end
 * at whole characters.
 */
final class TerminalLines extends OutputStream {
  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final int mostBytes;
  private final IOConsumer<String> lines;

  TerminalLines(IOConsumer<String> lines) {
    this(1 << 20, lines);
  }

  TerminalLines(int mostBytes, IOConsumer<String> lines) {
    this.mostBytes = mostBytes;
    this.lines = lines;
  }

  @Override
  public void write(int oneByte) throws IOException {
    boolean startsACharacter = (oneByte & 0xC0) != 0x80;
    if (line.size() >= mostBytes && startsACharacter) {
      close();
    }
    line.write(oneByte);
    if (oneByte == '\n') {
      close();
    }
  }

  /** Passes on what it holds. It can still be written to. */
  @Override
  public void close() throws IOException {
    if (line.size() > 0) {
      String text = line.toString(UTF_8).replace("\r\n", "\n");
      line.reset();
      lines.accept(text);
    }
  }
}
