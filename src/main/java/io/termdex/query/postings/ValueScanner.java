package io.termdex.query.postings;

import io.termdex.analysis.TokenScanner;
import io.termdex.query.view.View;
import io.termdex.segment.postings.PostingsField;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Looks for terms and phrases in texts that have no postings, such as a field's values. All the
 * conditions of a request share one, since its buffers are large. For one thread.
 */
public final class ValueScanner {
  /** The analyzer's buffers for one chunk of text. */
  private static final int SCANNER_BYTES = 256 * 1024;

  /** A phrase in the form in which it is compared. */
  public static final class Wanted {
    private record Part(PostingsField field, BytesRef term, int offset, boolean isPrefix) {}

    private final List<Part> parts = new ArrayList<>();

    /**
     * @param lastIsPrefix whether the last token may go on in the text
     */
    public Wanted(Phrase phrase, boolean lastIsPrefix) {
      for (Phrase.Part part : phrase.parts()) {
        boolean isPrefix = lastIsPrefix && parts.size() == phrase.size() - 1;
        parts.add(new Part(part.field(), new BytesRef(part.term()), part.offset(), isPrefix));
      }
    }
  }

  private final View view;
  private @Nullable TokenScanner scanner;

  /** For each part of the phrase, the positions at which it would let the phrase start. */
  private final List<BitSet> starts = new ArrayList<>();

  private List<Wanted.Part> parts = List.of();
  private @Nullable Consumer<BytesRef> termVisitor;

  public ValueScanner(View view) {
    this.view = view;
  }

  public boolean holds(BytesRef text, Wanted phrase) throws IOException {
    parts = phrase.parts;
    termVisitor = null;
    while (starts.size() < parts.size()) {
      starts.add(new BitSet());
    }
    for (int part = 0; part < parts.size(); part++) {
      starts.get(part).clear();
    }
    scan(text);
    BitSet agreed = starts.get(0);
    for (int part = 1; part < parts.size(); part++) {
      agreed.and(starts.get(part));
    }
    return !agreed.isEmpty();
  }

  /** Visits a text's terms. Their bytes are valid only during the call. */
  public void visitTerms(BytesRef text, Consumer<BytesRef> visitor) throws IOException {
    parts = List.of();
    termVisitor = visitor;
    scan(text);
  }

  private void scan(BytesRef text) throws IOException {
    if (scanner == null) {
      view.memory().draw(SCANNER_BYTES);
      scanner = view.analysis().scanner(new Sink());
    }
    view.deadline().step();
    scanner.scan(
        text.bytes, text.offset, text.offset + text.length, (chunk, from, to, position) -> {});
  }

  private final class Sink implements TokenScanner.TokenSink {
    @Override
    public void token(byte[] bytes, int offset, int length, int position) {
      if (termVisitor != null) {
        termVisitor.accept(new BytesRef(bytes, offset, length));
      }
      note(PostingsField.TEXT, bytes, offset, length, position);
    }

    @Override
    public void separator(byte[] bytes, int offset, int length, int position) {
      note(PostingsField.SEPARATOR, bytes, offset, length, position);
    }

    private void note(PostingsField field, byte[] bytes, int offset, int length, int position) {
      for (int number = 0; number < parts.size(); number++) {
        Wanted.Part part = parts.get(number);
        int compared = part.isPrefix ? Math.min(length, part.term.length) : length;
        if (part.field == field
            && position >= part.offset
            && Arrays.equals(
                bytes, offset, offset + compared, part.term.bytes, 0, part.term.length)) {
          starts.get(number).set(position - part.offset);
        }
      }
    }
  }
}
