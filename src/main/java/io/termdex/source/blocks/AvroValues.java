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
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;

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
  private int valueCount;

  AvroValues(BinaryDecoder decoder, RowBuilder row) {
    this.decoder = decoder;
    this.row = row;
  }

  /** A row that is not a record or a map is the one field {@code value}. */
  void readRow(Schema schema) throws IOException {
    valueCount = 0;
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

  private void read(Schema schema, int depth) throws IOException {
    if (depth > MAX_DEPTH || ++valueCount > MAX_VALUES_IN_ROW) {
      throw new IOException("a row is nested too deep or has too many values");
    }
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
      case STRING -> row.add(Scalar.STRING, ByteBuffer.wrap(readBytes(decoder.readLong())));
      case BYTES -> addBytes(type, readBytes(decoder.readLong()));
      case FIXED -> addBytes(type, readBytes(type.getFixedSize()));
      case ENUM ->
          row.add(Scalar.STRING, ValueText.of(type.getEnumSymbols().get(decoder.readEnum())));
      case INT, LONG -> addNumberOrTime(decoder.readLong(), logicalName(type));
      case FLOAT -> row.add(Scalar.LITERAL, ValueText.ofFloat(decoder.readFloat()));
      case DOUBLE -> row.add(Scalar.LITERAL, ValueText.ofDouble(decoder.readDouble()));
      case BOOLEAN -> row.add(Scalar.LITERAL, ValueText.of(decoder.readBoolean()));
      case NULL, UNION -> row.addNull(); // Avro allows no union right inside another.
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

  private void addBytes(Schema type, byte[] bytes) {
    if (type.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      if (bytes.length == 0 || Math.max(bytes.length, decimal.getScale()) > MAX_DECIMAL_SIZE) {
        row.addNull();
      } else {
        row.add(
            Scalar.LITERAL,
            ValueText.ofDecimal(new BigDecimal(new BigInteger(bytes), decimal.getScale())));
      }
    } else if (logicalName(type).equals("uuid") && bytes.length == 2 * Long.BYTES) {
      ByteBuffer halves = ByteBuffer.wrap(bytes);
      row.add(Scalar.PRINTED, ValueText.of(new UUID(halves.getLong(), halves.getLong())));
    } else {
      row.add(Scalar.BYTES, ByteBuffer.wrap(bytes));
    }
  }

  private void addNumberOrTime(long value, String meaning) {
    switch (meaning) {
      case "date" -> row.add(Scalar.PRINTED, ValueText.of(LocalDate.ofEpochDay(value)));
      case "time-millis" -> addTimeOfDay(value, ChronoUnit.MILLIS);
      case "time-micros" -> addTimeOfDay(value, ChronoUnit.MICROS);
      case "timestamp-millis", "local-timestamp-millis" ->
          addTimestamp(value, ChronoUnit.MILLIS, meaning);
      case "timestamp-micros", "local-timestamp-micros" ->
          addTimestamp(value, ChronoUnit.MICROS, meaning);
      case "timestamp-nanos", "local-timestamp-nanos" ->
          addTimestamp(value, ChronoUnit.NANOS, meaning);
      default -> row.add(Scalar.LITERAL, ValueText.ofLong(value));
    }
  }

  private void addTimeOfDay(long value, ChronoUnit unit) {
    row.add(
        Scalar.PRINTED,
        ValueText.of(
            DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(value, unit))));
  }

  private void addTimestamp(long value, ChronoUnit unit, String meaning) {
    boolean isLocal = row.hasZone() && meaning.startsWith("local-");
    row.add(
        isLocal ? Scalar.STRING : Scalar.PRINTED,
        ValueText.ofTime(Instant.EPOCH.plus(value, unit), isLocal));
  }

  private static String logicalName(Schema type) {
    LogicalType logical = type.getLogicalType();
    return logical == null ? "" : logical.getName();
  }
}
