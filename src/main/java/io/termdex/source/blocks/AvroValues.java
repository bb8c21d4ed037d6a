package io.termdex.source.blocks;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.Scalar;
import io.termdex.source.record.ValueText;
import io.termdex.source.record.Values;
import io.termdex.source.record.VariantValues;
import io.termdex.source.record.WriterCalendar;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.commons.io.function.IORunnable;

/**
 * Decodes Avro's rows as they would be written in JSON. It builds no objects from the schema, so a
 * row's size is known before it is allocated, and no class that the schema names is loaded.
 */
final class AvroValues {
  private static final int MAX_DEPTH = 200;

  /** Nulls take no bytes, so a damaged count of them would not be stopped by the block's end. */
  private static final int MAX_VALUES_IN_ROW = 1 << 27;

  /** Printing a longer number would take very long. */
  private static final int MAX_DECIMAL_SIZE = 1000;

  private static final String BAD_DECIMAL =
      "A decimal of the row is damaged, or has over " + MAX_DECIMAL_SIZE + " bytes or places.";

  private final BinaryDecoder decoder;
  private final WriterCalendar calendar;
  private final RowBuilder row;
  private final BiConsumer<Scalar, ByteBuffer> toRow;
  private int valueCount;

  AvroValues(BinaryDecoder decoder, WriterCalendar calendar, RowBuilder row) {
    this.calendar = calendar;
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
        if ("variant".equals(type.getProp(LogicalType.LOGICAL_TYPE_PROP))) {
          readVariant(type, row);
        } else {
          row.startObject();
          readFields(type, depth + 1);
          row.endObject();
        }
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

  void readVariant(Schema record, Values to) throws IOException {
    Map<String, ByteBuffer> parts = new HashMap<>();
    for (Schema.Field part : record.getFields()) {
      if (branchOf(part.schema()).getType() != Schema.Type.BYTES) {
        throw new IOException("a VARIANT has a part that is not bytes");
      }
      parts.put(part.name(), ByteBuffer.wrap(readBytes(decoder.readLong())));
    }
    ByteBuffer none = ByteBuffer.allocate(0);
    VariantValues.add(
        parts.getOrDefault("metadata", none), parts.getOrDefault("value", none), row, to);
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

  private void addDecimal(byte[] unscaled, int scale, BiConsumer<Scalar, ByteBuffer> to) {
    if (unscaled.length == 0
        || Math.max(unscaled.length, Math.abs((long) scale)) > MAX_DECIMAL_SIZE) {
      row.skip(UnreadableException.brokenRecord(BAD_DECIMAL));
    } else {
      to.accept(
          Scalar.LITERAL, ValueText.ofDecimal(new BigDecimal(new BigInteger(unscaled), scale)));
    }
  }

  /** Decodes Avro's {@code big-decimal}, in which each value holds its digits and its own scale. */
  private void addBigDecimal(byte[] bytes, BiConsumer<Scalar, ByteBuffer> to) {
    var stream = new ByteArrayInputStream(bytes);
    BinaryDecoder parts = DecoderFactory.get().directBinaryDecoder(stream, null);
    try {
      addDecimal(stream.readNBytes(Math.max(0, parts.readInt())), parts.readInt(), to);
    } catch (IOException e) {
      row.skip(UnreadableException.brokenRecord(BAD_DECIMAL));
    }
  }

  private void addBytes(Schema type, byte[] bytes, BiConsumer<Scalar, ByteBuffer> to) {
    if (type.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      addDecimal(bytes, decimal.getScale(), to);
    } else if (logicalName(type).equals("big-decimal")) {
      addBigDecimal(bytes, to);
    } else if (bytes.length == ValueText.INTERVAL_BYTES
        && "duration".equals(type.getProp(LogicalType.LOGICAL_TYPE_PROP))) {
      to.accept(Scalar.PRINTED, ValueText.ofInterval(ByteBuffer.wrap(bytes)));
    } else if (logicalName(type).equals("uuid") && bytes.length == ValueText.UUID_BYTES) {
      to.accept(Scalar.PRINTED, ValueText.ofUuid(ByteBuffer.wrap(bytes)));
    } else {
      to.accept(Scalar.BYTES, ByteBuffer.wrap(bytes));
    }
  }

  private void addNumberOrTime(long value, String meaning, BiConsumer<Scalar, ByteBuffer> to) {
    switch (meaning) {
      case "date" -> to.accept(Scalar.PRINTED, ValueText.of(calendar.date(value)));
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
    boolean hasNoZone = meaning.startsWith("local-");
    boolean isLocal = hasNoZone && row.hasZone();
    Instant stored = Instant.EPOCH.plus(value, unit);
    to.accept(
        Scalar.ofTime(isLocal),
        ValueText.ofTime(hasNoZone ? stored : calendar.time(stored), isLocal));
  }

  private static String logicalName(Schema type) {
    LogicalType logical = type.getLogicalType();
    return logical == null ? "" : logical.getName();
  }
}
