package io.termdex.query.counts;

import static io.termdex.query.counts.LongIds.NONE;

import io.termdex.query.view.SegmentView;
import io.termdex.segment.fields.BlockSummary;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.value.Form;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntPredicate;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Tells values apart as they were written. Each entry of a block is looked up only once. */
final class TextDimension implements Dimension {
  private static final int UNKNOWN = -2;
  private static final int MOST_KNOWN_NUMBERS = 1 << 18;
  private static final int SCALE_BITS = 6;

  private final CountWorkspace workspace;
  private final TextIds texts;
  private final @Nullable IntPredicate takesHash;

  /** The ids of numbers and addresses that were met, so that they need not be printed again. */
  private final LongIds numbers;

  private int[] idsOfNumbers = {};
  private @Nullable ColumnBlock current;
  private int[] idsOfOrdinals = {};

  /**
   * @param takesHash the texts whose hashes it refuses get no id; null takes all
   */
  TextDimension(TextIds texts, @Nullable IntPredicate takesHash, CountWorkspace workspace) {
    this.texts = texts;
    this.takesHash = takesHash;
    this.workspace = workspace;
    numbers = new LongIds(workspace);
    if (takesHash != null) {
      // Remembering the numbers that are refused would take the memory that refusing them saves.
      numbers.freeze();
    }
  }

  @Override
  public void identify(SegmentView segment, Rows rows, ColumnBlock block, int[] ordinals, int[] ids)
      throws IOException {
    BlockSummary summary = block.summary();
    if (current != block && (current == null || !block.hasEntriesOf(current))) {
      idsOfOrdinals = workspace.grow(idsOfOrdinals, summary.entries());
      Arrays.fill(idsOfOrdinals, 0, summary.entries(), UNKNOWN);
    }
    current = block;
    boolean mayBePrinted = summary.tally().mayHave(Form::isPrintable);
    for (int row = copyKnown(ordinals, 0, rows.size, ids);
        row < rows.size;
        row = copyKnown(ordinals, row, rows.size, ids)) {
      int ordinal = ordinals[row];
      idsOfOrdinals[ordinal] =
          mayBePrinted && block.form(ordinal).isPrintable()
              ? idOfPrinted(block, ordinal)
              : idOf(block.entry(ordinal));
    }
  }

  @Override
  public BytesRef key(int id) {
    return texts.text(id);
  }

  @Override
  public int idOf(BytesRef key) {
    int hash = TextIds.hash(key);
    return takesHash == null || takesHash.test(hash) ? texts.idOf(key, hash) : NONE;
  }

  @Override
  public String label(int id) {
    return key(id).utf8ToString();
  }

  @Override
  public int size() {
    return texts.size();
  }

  @Override
  public void freeze() {
    texts.freeze();
  }

  /** Returns the first row whose ordinal has not been looked up yet. */
  private int copyKnown(int[] ordinals, int from, int size, int[] ids) {
    int[] known = idsOfOrdinals;
    for (int row = from; row < size; row++) {
      int id = known[ordinals[row]];
      if (id == UNKNOWN) {
        return row;
      }
      ids[row] = id;
    }
    return size;
  }

  private int idOfPrinted(ColumnBlock block, int ordinal) throws IOException {
    long major = block.major(ordinal);
    int scale = block.form(ordinal) == Form.ADDRESS ? 0 : block.minor(ordinal) + 1;
    boolean fits = major << SCALE_BITS >> SCALE_BITS == major && scale >>> SCALE_BITS == 0;
    int count = numbers.size();
    int number = fits ? numbers.idOf(major << SCALE_BITS | scale) : NONE;
    if (number != NONE && number < count) {
      return idsOfNumbers[number];
    }
    int id = idOf(block.entry(ordinal));
    if (number != NONE) {
      idsOfNumbers = workspace.grow(idsOfNumbers, number + 1);
      idsOfNumbers[number] = id;
      if (numbers.size() == MOST_KNOWN_NUMBERS) {
        numbers.freeze();
      }
    }
    return id;
  }
}
