package io.termdex.segment.fields;

import io.termdex.value.Form;
import io.termdex.value.Kind;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;

/**
 * How many of a block's entries are numbers, times or text, and their ranges. With that a question
 * can often skip the block: {@code status:>=500} need not open one whose greatest number is 404.
 */
public final class Tally {

  /** Two units already show that a field mixes them. */
  private static final int MOST_UNITS = 2;

  /** The powers of ten that a double holds exactly. */
  private static final double[] EXACT_POWERS =
      DoubleStream.iterate(1, power -> 10 * power).limit(23).toArray();

  private static final long EXACT_DIGITS = 1L << 53;

  private final int[] counts = new int[Form.ALL.size()];

  /** A bit for each form that may occur. */
  private int forms;

  private double leastNumber = Double.POSITIVE_INFINITY;
  private double greatestNumber = Double.NEGATIVE_INFINITY;
  private long leastSecond = Long.MAX_VALUE;
  private long greatestSecond = Long.MIN_VALUE;
  private List<String> units = List.of();

  Tally() {}

  /** Format 2 counted numbers and times, but not their forms. */
  static Tally ofFormat2(Kind kind, int count, double least, double greatest) {
    var tally = new Tally();
    for (Form form : Form.ALL) {
      tally.forms |= form.kind() == kind ? 1 << form.code() : 0;
    }
    if (kind == Kind.NUMBER) {
      tally.counts[Form.PLAIN_NUMBER.code()] = count;
      tally.addNumber(least);
      tally.addNumber(greatest);
    } else {
      tally.counts[Form.MOMENT.code()] = count;
      tally.leastSecond = Instant.ofEpochMilli((long) least).getEpochSecond();
      tally.greatestSecond = Instant.ofEpochMilli((long) greatest).getEpochSecond();
    }
    return tally;
  }

  /** Tallies the first {@code count} entries in {@code listed}. */
  static Tally of(Entries entries, int[] listed, int count) {
    var tally = new Tally();
    for (int index = 0; index < count; index++) {
      int entry = listed[index];
      Form form = entries.form(entry);
      tally.counts[form.code()]++;
      tally.forms |= 1 << form.code();
      if (form.kind() == Kind.TIME) {
        tally.leastSecond = Math.min(tally.leastSecond, entries.major(entry));
        tally.greatestSecond = Math.max(tally.greatestSecond, entries.major(entry));
      } else if (form == Form.WIDE_NUMBER) {
        tally.addNumber(new BigDecimal(entries.text(entry).utf8ToString()).doubleValue());
      } else if (form.kind() == Kind.NUMBER) {
        tally.addNumber(nearestDouble(entries.major(entry), entries.minor(entry)));
      }
    }
    tally.units = entries.units().stream().limit(MOST_UNITS).toList();
    return tally;
  }

  public boolean mayHave(Form form) {
    return (forms & 1 << form.code()) != 0;
  }

  public boolean mayHave(Predicate<Form> test) {
    for (int left = forms; left != 0; left &= left - 1) {
      if (test.test(Form.ALL.get(Integer.numberOfTrailingZeros(left)))) {
        return true;
      }
    }
    return false;
  }

  /** Whether every entry is of this kind. */
  public boolean hasOnly(Kind kind) {
    return !mayHave(form -> form.kind() != kind);
  }

  public boolean hasOnly(Form form) {
    return forms == 1 << form.code();
  }

  /** How many entries are of this kind. */
  public int count(Kind kind) {
    int count = 0;
    for (int left = forms; left != 0; left &= left - 1) {
      int form = Integer.numberOfTrailingZeros(left);
      count += Form.ALL.get(form).kind() == kind ? counts[form] : 0;
    }
    return count;
  }

  /** How many entries have this form. Format 2 counts all numbers as one form, and all times. */
  public int count(Form form) {
    return counts[form.code()];
  }

  /** The double that is nearest to the least number. */
  public double leastNumber() {
    return leastNumber;
  }

  public double greatestNumber() {
    return greatestNumber;
  }

  /** The second since 1970 in which the earliest time lies. */
  public long leastSecond() {
    return leastSecond;
  }

  public long greatestSecond() {
    return greatestSecond;
  }

  /** The first two currencies or units of its numbers. */
  public List<String> units() {
    return units;
  }

  void writeTo(DataOutput out) throws IOException {
    out.writeVInt(forms);
    for (Form form : Form.ALL) {
      if (mayHave(form)) {
        out.writeVInt(count(form));
      }
    }
    if (count(Kind.NUMBER) > 0) {
      // A round number ends in zero bytes. Reversed, those lead, and a ZLong leaves them out.
      out.writeZLong(Long.reverseBytes(Double.doubleToLongBits(leastNumber)));
      out.writeZLong(Long.reverseBytes(Double.doubleToLongBits(greatestNumber)));
      out.writeVInt(units.size());
      for (String unit : units) {
        out.writeString(unit);
      }
    }
    if (count(Kind.TIME) > 0) {
      out.writeZLong(leastSecond);
      out.writeVLong(greatestSecond - leastSecond);
    }
  }

  static Tally read(DataInput in) throws IOException {
    var tally = new Tally();
    tally.forms = in.readVInt();
    for (int left = tally.forms; left != 0; left &= left - 1) {
      tally.counts[Integer.numberOfTrailingZeros(left)] = in.readVInt();
    }
    if (tally.count(Kind.NUMBER) > 0) {
      tally.leastNumber = Double.longBitsToDouble(Long.reverseBytes(in.readZLong()));
      tally.greatestNumber = Double.longBitsToDouble(Long.reverseBytes(in.readZLong()));
      String[] units = new String[in.readVInt()];
      for (int unit = 0; unit < units.length; unit++) {
        units[unit] = in.readString();
      }
      tally.units = List.of(units);
    }
    if (tally.count(Kind.TIME) > 0) {
      tally.leastSecond = in.readZLong();
      tally.greatestSecond = tally.leastSecond + in.readVLong();
    }
    return tally;
  }

  /** Dividing one exact double by another rounds once, and so gives the nearest. */
  private static double nearestDouble(long digits, int scale) {
    return scale >= 0
            && scale < EXACT_POWERS.length
            && digits >= -EXACT_DIGITS
            && digits <= EXACT_DIGITS
        ? digits / EXACT_POWERS[scale]
        : BigDecimal.valueOf(digits, scale).doubleValue();
  }

  private void addNumber(double number) {
    leastNumber = Math.min(leastNumber, number);
    greatestNumber = Math.max(greatestNumber, number);
  }
}
