package io.termdex.source.record;

import io.termdex.source.document.UnreadableException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import org.apache.parquet.variant.Variant;

/** Gives a VARIANT as its JSON would be. Parquet, ORC and Avro encode it alike. */
public final class VariantValues {
  private static final int MAX_DEPTH = 200;

  private final RowBuilder row;
  private final Values to;

  private VariantValues(RowBuilder row, Values to) {
    this.row = row;
    this.to = to;
  }

  /** A value that does not decode, as one of a later version's types, costs its row. */
  public static void add(ByteBuffer metadata, ByteBuffer value, RowBuilder row, Values to) {
    try {
      new VariantValues(row, to).add(new Variant(value, metadata), 0);
    } catch (RuntimeException e) {
      row.skip(undecodable(e));
    }
  }

  public static UnreadableException undecodable(RuntimeException cause) {
    return UnreadableException.brokenRecord(
        "A VARIANT of the row cannot be decoded (" + cause.getMessage() + ").");
  }

  private void add(Variant value, int depth) {
    if (depth > MAX_DEPTH) {
      throw new IllegalArgumentException("it is nested too deep");
    }
    switch (value.getType()) {
      case OBJECT -> addObject(value, depth);
      case ARRAY -> addList(value, depth);
      case NULL -> to.addNull();
      case BOOLEAN -> to.add(Scalar.LITERAL, ValueText.of(value.getBoolean()));
      case BYTE, SHORT, INT, LONG -> to.add(Scalar.LITERAL, ValueText.ofLong(value.getLong()));
      case FLOAT -> to.add(Scalar.LITERAL, ValueText.ofFloat(value.getFloat()));
      case DOUBLE -> to.add(Scalar.LITERAL, ValueText.ofDouble(value.getDouble()));
      case DECIMAL4, DECIMAL8, DECIMAL16 ->
          to.add(Scalar.LITERAL, ValueText.ofDecimal(value.getDecimal()));
      case STRING -> to.add(Scalar.STRING, ValueText.of(value.getString()));
      case BINARY -> to.add(Scalar.BYTES, copyOf(value.getBinary()));
      case UUID -> to.add(Scalar.PRINTED, ValueText.of(value.getUUID()));
      case DATE -> to.add(Scalar.PRINTED, ValueText.of(LocalDate.ofEpochDay(value.getLong())));
      case TIME ->
          to.add(Scalar.PRINTED, ValueText.ofTimeOfDay(value.getLong(), ChronoUnit.MICROS));
      case TIMESTAMP_TZ -> addTime(value, ChronoUnit.MICROS, /* isLocal= */ false);
      case TIMESTAMP_NANOS_TZ -> addTime(value, ChronoUnit.NANOS, /* isLocal= */ false);
      case TIMESTAMP_NTZ -> addTime(value, ChronoUnit.MICROS, row.hasZone());
      case TIMESTAMP_NANOS_NTZ -> addTime(value, ChronoUnit.NANOS, row.hasZone());
    }
  }

  // Members may share their bytes, so only the limit on a row's size ends a damaged value.
  private void addObject(Variant object, int depth) {
    to.startObject();
    for (int i = 0; i < object.numObjectElements() && !row.isSkipped(); i++) {
      Variant.ObjectField field = object.getFieldAtIndex(i);
      to.key(Scalar.STRING, ValueText.of(field.key));
      add(field.value, depth + 1);
    }
    to.endObject();
  }

  private void addList(Variant list, int depth) {
    to.startList();
    for (int i = 0; i < list.numArrayElements() && !row.isSkipped(); i++) {
      add(list.getElementAtIndex(i), depth + 1);
    }
    to.endList();
  }

  private void addTime(Variant value, ChronoUnit unit, boolean isLocal) {
    Instant time = Instant.EPOCH.plus(value.getLong(), unit);
    to.add(Scalar.ofTime(isLocal), ValueText.ofTime(time, isLocal));
  }

  /** The library's buffers hide their arrays. */
  private static ByteBuffer copyOf(ByteBuffer bytes) {
    return ByteBuffer.allocate(bytes.remaining()).put(bytes).flip();
  }
}
