package io.termdex.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.RefusedException;
import io.termdex.api.Questions;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;

/**
 * Prints what the route gives. A terminal gets a table in place of JSON, unless a format was asked
 * for.
 */
final class AnswerPrinter implements Printer {
  private static final int ROWS_IN_A_TABLE = 100;

  @Override
  public int print(Parameters parameters, Shell shell, IOConsumer<Backend.Reply> asking)
      throws IOException {
    boolean wantsTable = shell.isTerminal() && !parameters.has("format");
    List<Closeable> ends = new ArrayList<>();
    asking.accept(
        (type, leftOut) -> {
          Printer.tellLeftOut(leftOut, shell);
          OutputStream body = bodyOf(type, wantsTable, shell);
          ends.add(body);
          return body;
        });
    IOUtils.close(ends);
    return 0;
  }

  /** Closing the stream prints what it has held back. */
  private static OutputStream bodyOf(String type, boolean wantsTable, Shell shell) {
    if (type.startsWith("application/json")) {
      return new ByteArrayOutputStream() {
        @Override
        public void close() throws IOException {
          if (wantsTable) {
            TextTable.printPage(Backend.JSON.readTree(toByteArray()), shell);
          } else {
            shell.print(toString(UTF_8));
          }
        }
      };
    }
    if (!shell.isTerminal()) {
      return CloseShieldOutputStream.wrap(shell.out());
    }
    if (type.startsWith(Questions.BINARY)) {
      throw RefusedException.invalid(
          "binary_output", "This format is not text. Send it to a file with >.");
    }
    return wantsTable && type.startsWith(Questions.JSON_LINES)
        ? rowsInTables(shell)
        : new TerminalLines(line -> shell.out().write(Shell.harmless(line).getBytes(UTF_8)));
  }

  private static OutputStream rowsInTables(Shell shell) {
    List<Map<String, String>> rows = new ArrayList<>();
    var lines =
        new TerminalLines(
            Integer.MAX_VALUE,
            line -> {
              rows.add(TextTable.cellsOf(Backend.JSON.readTree(line)));
              if (rows.size() == ROWS_IN_A_TABLE) {
                TextTable.print(rows, shell);
                rows.clear();
              }
            });
    return new ProxyOutputStream(lines) {
      @Override
      public void close() throws IOException {
        lines.close();
        TextTable.print(rows, shell);
      }
    };
  }
}
