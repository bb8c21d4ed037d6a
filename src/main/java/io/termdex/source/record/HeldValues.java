package io.termdex.source.record;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Keeps values that are read before their turn. Their buffers must not be reused. */
public final class HeldValues implements Values {
  private final RowBuilder row;
  private final List<Consumer<Values>> steps = new ArrayList<>();
  private long heldBytes;

  /** What is held counts towards the size of this row. */
  public HeldValues(RowBuilder row) {
    this.row = row;
  }

  public void moveTo(Values target) {
    row.release(heldBytes);
    steps.forEach(step -> step.accept(target));
  }

  private void hold(int bytes, Consumer<Values> step) {
    if (row.hold(bytes + (long) RowBuilder.VALUE_OVERHEAD_BYTES)) {
      heldBytes += bytes + (long) RowBuilder.VALUE_OVERHEAD_BYTES;
      steps.add(step);
    }
  }

  @Override
  public void key(String key) {
    hold(0, target -> target.key(key));
  }

  @Override
  public void key(Scalar type, ByteBuffer key) {
    hold(key.remaining(), target -> target.key(type, key));
  }

  @Override
  public void add(Scalar type, ByteBuffer value) {
    hold(value.remaining(), target -> target.add(type, value));
  }

  @Override
  public void addNull() {
    hold(0, Values::addNull);
  }

  @Override
  public void startObject() {
    hold(0, Values::startObject);
  }

  @Override
  public void endObject() {
    hold(0, Values::endObject);
  }

  @Override
  public void startList() {
    hold(0, Values::startList);
  }

  @Override
  public void endList() {
    hold(0, Values::endList);
  }
}
