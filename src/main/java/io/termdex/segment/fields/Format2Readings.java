package io.termdex.segment.fields;

import io.termdex.value.Form;
import io.termdex.value.Reading;
import io.termdex.value.ValueReader;
import java.io.IOException;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads the texts of a block of format 2. If each can be read by itself, it parses only those that
 * are asked for. Once many have been, it parses the whole block.
 */
final class Format2Readings implements Readings {
  /** Past this share of the entries, reading them all at once is quicker. */
  private static final int ONE_IN = 16;

  private final Spellings spellings;
  private final int count;
  private final @Nullable IOSupplier<Entries> byColumn;
  private final Reading reading = new Reading();
  private int lastRead = -1;
  private int singleReads;
  private @Nullable Packed all;

  /**
   * Parses nothing until an entry is asked for.
   *
   * @param byColumn reads all entries, if what one means depends on the others; else null
   */
  Format2Readings(Spellings spellings, int count, @Nullable IOSupplier<Entries> byColumn) {
    this.spellings = spellings;
    this.count = count;
    this.byColumn = byColumn;
  }

  @Override
  public Form form(int entry) throws IOException {
    return readAlone(entry) ? reading.form() : all().form(entry);
  }

  @Override
  public long major(int entry) throws IOException {
    return readAlone(entry) ? reading.major() : all().major(entry);
  }

  @Override
  public int minor(int entry) throws IOException {
    return readAlone(entry) ? reading.minor() : all().minor(entry);
  }

  @Override
  public Packed all() throws IOException {
    if (all == null) {
      Entries entries = byColumn == null ? null : byColumn.get();
      long[] forms = new long[count];
      long[] majors = new long[count];
      long[] minors = new long[count];
      for (int entry = 0; entry < count; entry++) {
        if (entries == null) {
          ValueReader.PLAIN.read(spellings.of(entry), reading);
        } else {
          reading.set(entries.form(entry), entries.major(entry), entries.minor(entry));
        }
        forms[entry] = reading.form().code();
        majors[entry] = reading.major();
        minors[entry] = reading.minor();
      }
      all = new Packed(Integers.of(forms), Integers.of(majors), Integers.of(minors));
    }
    return all;
  }

  /** Returns whether {@link #reading} now has the entry. */
  private boolean readAlone(int entry) throws IOException {
    if (all != null || byColumn != null || singleReads > count / ONE_IN) {
      return false;
    }
    if (entry != lastRead) {
      ValueReader.PLAIN.read(spellings.of(entry), reading);
      lastRead = entry;
      singleReads++;
    }
    return true;
  }
}
