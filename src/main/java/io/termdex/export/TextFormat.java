package io.termdex.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.lucene.search.DocIdSetIterator.NO_MORE_DOCS;

import io.termdex.query.postings.TermWalk;
import io.termdex.query.view.View;
import io.termdex.segment.Documents;
import java.io.IOException;
import java.io.OutputStream;

/** The classic listing, one line a term in byte order: {@code is<TAB>0.txt:1;1.txt:2;}. */
final class TextFormat {
  private static final int BUFFER_CHARACTERS = 32 * 1024;

  private final StringBuilder buffer = new StringBuilder();

  private final OutputStream out;
  private boolean lineIsOpen;

  private TextFormat(OutputStream out) {
    this.out = out;
  }

  static void write(View view, OutputStream out) throws IOException {
    TextFormat listing = new TextFormat(out);
    for (TermWalk terms = new TermWalk(view); terms.next(); ) {
      listing.writeLine(terms);
    }
    listing.drain();
  }

  /** Writes nothing for a term whose documents are all deleted. */
  private void writeLine(TermWalk terms) throws IOException {
    terms.visit(
        hits -> {
          Documents documents = hits.segment().documents();
          for (int docId = hits.next(); docId != NO_MORE_DOCS; docId = hits.next()) {
            if (!lineIsOpen) {
              buffer.append(terms.term().utf8ToString()).append('\t');
              lineIsOpen = true;
            }
            appendEscaped(documents.id(docId));
            buffer.append(':').append(hits.occurrences()).append(';');
            if (buffer.length() >= BUFFER_CHARACTERS) {
              drain();
            }
          }
          return true;
        });
    if (lineIsOpen) {
      buffer.append('\n');
      lineIsOpen = false;
    }
  }

  private void appendEscaped(String id) {
    buffer.append(
        id.replace("%", "%25")
            .replace(";", "%3B")
            .replace("\t", "%09")
            .replace("\r", "%0D")
            .replace("\n", "%0A"));
  }

  private void drain() throws IOException {
    out.write(buffer.toString().getBytes(UTF_8));
    buffer.setLength(0);
  }
}
