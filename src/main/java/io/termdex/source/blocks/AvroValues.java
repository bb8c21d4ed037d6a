package io.termdex.source.blocks;

import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.Scalar;
import io.termdex.source.record.ValueText;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.function.BiConsumer;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.commons.io.function.IORunnable;

/**
 * Decodes Avro's rows as they would be written in JSON. It builds no objects from the schema, so a
 * row's size is known before it is allocated, and no class that the schema names is loaded.
 */
final class AvroValues {
  private static final int MAX_DEPTH = 200;

  /** A list of nulls takes no bytes, so only this stops a damaged count. */
  private static final int MAX_VALUES_IN_ROW = 1 << 27;

  /** Printing a longer number would take very long. */
  private static final int MAX_DECIMAL_SIZE = 1000;

  private final BinaryDecoder decoder;
  private final RowBuilder row;
  private final BiConsumer<Scalar, ByteBuffer> toRow;
  private int valueCount;

  AvroValues(BinaryDecoder decoder, RowBuilder row) {
    this.decoder = decoder;
    this.row = row;
    toRow = row::add;
  }

  void startRow() {
    valueCount = 0;
  }

  /** A row that is not a record or a map is the one field {@code value}. */
  void readRow(Schema schema) throws IOException {
    Schema type = branchOf(schema);
    switch (type.getType()) {
      case RECORD -> readFields(type, 0);
      case MAP -> readEntries(type, 0);
      default -> {
        row.key("value");
        read(type, 0);
      }
    }
  }

  private Schema branchOf(Schema schema) throws IOException {
    return schema.isUnion() ? schema.getTypes().get(decoder.readIndex()) : schema;
  }

  int readBranch() throws IOException {
    return decoder.readIndex();
  }

  private void count(int depth) throws IOException {
    if (depth > MAX_DEPTH || ++valueCount > MAX_VALUES_IN_ROW) {
      throw new IOException("a row is nested too deep or has too many values");
    }
  }

  private void read(Schema schema, int depth) throws IOException {
    count(depth);
    Schema type = branchOf(schema);
    switch (type.getType()) {
      case RECORD -> {
        row.startObject();
        readFields(type, depth + 1);
        row.endObject();
      }
      case MAP -> {
        row.startObject();
        readEntries(type, depth + 1);
        row.endObject();
      }
      case ARRAY -> {
        row.startList();
        readItems(type, depth + 1);
        row.endList();
      }
      case NULL, UNION -> row.addNull(); // Avro allows no union right inside another.
      default -> readScalar(type, toRow);
    }
  }

  void readScalar(Schema type, BiConsumer<Scalar, ByteBuffer> to) throws IOException {
    switch (type.getType()) {
      case STRING -> to.accept(Scalar.STRING, ByteBuffer.wrap(readBytes(decoder.readLong())));
      case BYTES -> addBytes(type, readBytes(decoder.readLong()), to);
      case FIXED -> addBytes(type, readBytes(type.getFixedSize()), to);
      case ENUM ->
          to.accept(Scalar.STRING, ValueText.of(type.getEnumSymbols().get(decoder.readEnum())));
      case INT, LONG -> addNumberOrTime(decoder.readLong(), logicalName(type), to);
      case FLOAT -> to.accept(Scalar.LITERAL, ValueText.ofFloat(decoder.readFloat()));
      case DOUBLE -> to.accept(Scalar.LITERAL, ValueText.ofDouble(decoder.readDouble()));
      case BOOLEAN -> to.accept(Scalar.LITERAL, ValueText.of(decoder.readBoolean()));
      default -> throw new IOException("a value is not of the type that its table says");
    }
  }

  /** Passes over a value that is no part of the row. */
  void skip(Schema schema) throws IOException {
    skip(schema, 0);
  }

  private void skip(Schema schema, int depth) throws IOException {
    count(depth);
    Schema type = branchOf(schema);
    switch (type.getType()) {
      case RECORD -> {
        for (Schema.Field field : type.getFields()) {
          skip(field.schema(), depth + 1);
        }
      }
      case MAP ->
          forEachItem(
              () -> {
                decoder.skipString();
                skip(type.getValueType(), depth + 1);
              });
      case ARRAY -> forEachItem(() -> skip(type.getElementType(), depth + 1));
      default -> GenericDatumReader.skip(type, decoder);
    }
  }

  /** Goes through a list or a map, which Avro frames alike. */
  void forEachItem(IORunnable readItem) throws IOException {
    for (long count = decoder.readArrayStart(); count > 0; count = decoder.arrayNext()) {
      for (long i = 0; i < count; i++) {
        count(0);
        readItem.run();
      }
    }
  }

  private void readFields(Schema record, int depth) throws IOException {
    for (Schema.Field field : record.getFields()) {
      row.key(field.name());
      read(field.schema(), depth);
    }
  }

  private void readEntries(Schema map, int depth) throws IOException {
    for (long count = decoder.readMapStart(); count > 0; count = decoder.mapNext()) {
      for (long i = 0; i < count; i++) {
        row.key(Scalar.STRING, ByteBuffer.wrap(readBytes(decoder.readLong())));
        read(map.getValueType(), depth);
      }
    }
  }

  private void readItems(Schema list, int depth) throws IOException {
    for (long count = decoder.readArrayStart(); count > 0; count = decoder.arrayNext()) {
      for (long i = 0; i < count; i++) {
        read(list.getElementType(), depth);
      }
    }
  }

  /** Returns no bytes for a row that is too large, which is then skipped. */
  private byte[] readBytes(long length) throws IOException {
    if (length < 0 || length > Integer.MAX_VALUE) {
      throw new IOException("a value states an impossible length");
    }
    if (!row.hasRoomFor(length)) {
      decoder.skipFixed((int) length);
      return new byte[0];
    }
    byte[] bytes = new byte[(int) length];
    decoder.readFixed(bytes);
    return bytes;
  }

  private void addBytes(Schema type, byte[] bytes, BiConsumer<Scalar, ByteBuffer> to) {
    if (type.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      if (bytes.length == 0 || Math.max(bytes.length, decimal.getScale()) > MAX_DECIMAL_SIZE) {
        row.addNull();
      } else {
        to.accept(
            Scalar.LITERAL,
            ValueText.ofDecimal(new BigDecimal(new BigInteger(bytes), decimal.getScale())));
      }
    } else if (logicalName(type).equals("uuid") && bytes.length == ValueText.UUID_BYTES) {
      to.accept(Scalar.PRINTED, ValueText.ofUuid(ByteBuffer.wrap(bytes)));
    } else {
      to.accept(Scalar.BYTES, ByteBuffer.wrap(bytes));
    }
  }

  private void addNumberOrTime(long value, String meaning, BiConsumer<Scalar, ByteBuffer> to) {
    switch (meaning) {
      case "date" -> to.accept(Scalar.PRINTED, ValueText.of(LocalDate.ofEpochDay(value)));
      case "time-millis" ->
          to.accept(Scalar.PRINTED, ValueText.ofTimeOfDay(value, ChronoUnit.MILLIS));
      case "time-micros" ->
          to.accept(Scalar.PRINTED, ValueText.ofTimeOfDay(value, ChronoUnit.MICROS));
      case "timestamp-millis", "local-timestamp-millis" ->
          addTimestamp(value, ChronoUnit.MILLIS, meaning, to);
      case "timestamp-micros", "local-timestamp-micros" ->
          addTimestamp(value, ChronoUnit.MICROS, meaning, to);
      case "timestamp-nanos", "local-timestamp-nanos" ->
          addTimestamp(value, ChronoUnit.NANOS, meaning, to);
      default -> to.accept(Scalar.LITERAL, ValueText.ofLong(value));
    }
  }

  private void addTimestamp(
      long value, ChronoUnit unit, String meaning, BiConsumer<Scalar, ByteBuffer> to) {
    boolean isLocal = row.hasZone() && meaning.startsWith("local-");
    to.accept(Scalar.ofTime(isLocal), ValueText.ofTime(Instant.EPOCH.plus(value, unit), isLocal));
  }

  private static String logicalName(Schema type) {
    LogicalType logical = type.getLogicalType();
    return logical == null ? "" : logical.getName();
  }
}
