package io.termdex.segment.fields;

import static java.util.Objects.requireNonNull;

import io.termdex.value.Form;
import io.termdex.value.Reading;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Copies the fields of a segment's documents, in ascending order, with the types that their values
 * were first read as. A segment may have millions of blocks and of names. So it reads one list of
 * names at a time, and holds only the next block of each.
 */
public final class FieldCopier {
  /** One field's blocks under one list of names. */
  private final class Blocks {
    final FieldsFile.Listing listing;
    long nextSummary;
    int left;
    BlockSummary summary;
    @Nullable ColumnBlock values;

    Blocks(FieldsFile.Listing listing) throws IOException {
      this.listing = listing;
      nextSummary = listing.offset();
      left = listing.blockCount();
      summary = readNext();
    }

    BlockSummary readNext() throws IOException {
      listing.file().content().seek(nextSummary);
      BlockSummary next = listing.file().readSummary();
      nextSummary = listing.file().content().getFilePointer();
      left--;
      return next;
    }

    /** Passes the blocks that end before a document, and returns whether any is left. */
    boolean reach(int document) throws IOException {
      while (summary.end() <= document) {
        if (left == 0) {
          return false;
        }
        summary = readNext();
        values = null;
      }
      return true;
    }

    ColumnBlock values() throws IOException {
      if (values == null) {
        values = summary.open(texts);
      }
      return values;
    }
  }

  private final Iterator<FieldsFile> splits;
  private final SplitTexts texts = new SplitTexts();
  private final Reading reading = new Reading();
  private @Nullable FieldsFile split;
  private Iterator<Long> nameLists = Collections.emptyIterator();
  private final Queue<Blocks> ahead =
      new PriorityQueue<>(Comparator.comparingInt(blocks -> blocks.summary.start()));
  private final List<Blocks> open = new ArrayList<>();

  /** Up to this document, the open blocks stay the same. */
  private int openUntil;

  public FieldCopier(List<FieldsFile> splits) {
    this.splits = splits.iterator();
  }

  /** Copies a document whose text starts at this offset among its split's texts. */
  public void copy(int document, long textStart, FieldsWriter target) throws IOException {
    if (document >= openUntil) {
      moveTo(document);
    }
    for (Blocks blocks : open) {
      ColumnBlock block = blocks.values();
      for (int value = block.firstValue(document), end = block.firstValue(document + 1);
          value < end;
          value++) {
        int ordinal = block.ordinal(value);
        BytesRef text = block.entry(ordinal);
        Form form = block.form(ordinal);
        if (form.hasIntegers()) {
          String unit = form == Form.SPELLED_NUMBER ? ValueReader.unitOf(text) : "";
          reading.set(form, block.major(ordinal), block.minor(ordinal), unit);
        } else {
          reading.set(form);
        }
        long start = block.textStart(ordinal);
        var place =
            new TextPlace(
                start < 0 ? -1 : (int) (start - textStart),
                blocks.summary.isText(),
                block.firstPosition(value),
                block.positionCount(value));
        target.addCopy(blocks.listing.name(), text, reading, place);
      }
    }
  }

  private void moveTo(int document) throws IOException {
    ahead.addAll(open);
    open.clear();
    do {
      while (!ahead.isEmpty() && ahead.element().summary.start() <= document) {
        Blocks blocks = ahead.remove();
        if (blocks.reach(document)) {
          (blocks.summary.start() <= document ? open : ahead).add(blocks);
        }
      }
    } while (open.isEmpty() && ahead.isEmpty() && readNextNames());
    openUntil = ahead.isEmpty() ? Integer.MAX_VALUE : ahead.element().summary.start();
    open.forEach(blocks -> openUntil = Math.min(openUntil, blocks.summary.end()));
  }

  private boolean readNextNames() throws IOException {
    while (!nameLists.hasNext() && splits.hasNext()) {
      split = splits.next();
      nameLists = split.nameLists().iterator();
    }
    if (!nameLists.hasNext()) {
      return false;
    }
    for (FieldsFile.Listing listing : requireNonNull(split).names(nameLists.next())) {
      ahead.add(new Blocks(listing));
    }
    return true;
  }
}
