package io.termdex.source.lake;

import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.Scalar;
import io.termdex.source.record.ValueText;
import io.termdex.source.record.WriterCalendar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.EnumLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.Float16LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntervalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.UUIDLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** Turns the values of one Parquet column into text, unless they are plain bytes. */
final class ParquetScalar extends PrimitiveConverter {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long MICROS_PER_DAY = 86_400_000_000L;

  private final PrimitiveType type;
  private final PrimitiveTypeName storage;
  private final @Nullable LogicalTypeAnnotation meaning;
  private final boolean isLocalTime;
  private final WriterCalendar calendar;
  private final Scalar scalar;
  private final BiConsumer<Scalar, ByteBuffer> target;
  private @Nullable Dictionary dictionary;

  /** The text of each dictionary entry that has been met. */
  private @Nullable ByteBuffer[] known = {};

  ParquetScalar(
      PrimitiveType type,
      RowBuilder rows,
      ParquetWriterHabits writer,
      BiConsumer<Scalar, ByteBuffer> target) {
    this.type = type;
    storage = type.getPrimitiveTypeName();
    meaning = type.getLogicalTypeAnnotation();
    isLocalTime =
        rows.hasZone()
            && meaning instanceof TimestampLogicalTypeAnnotation time
            && !time.isAdjustedToUTC();
    scalar = isLocalTime ? Scalar.STRING : scalarOf(storage, meaning);
    calendar = storage == PrimitiveTypeName.INT96 ? writer.int96Calendar() : writer.calendar();
    this.target = target;
  }

  @Override
  public boolean hasDictionarySupport() {
    return true;
  }

  @Override
  public void setDictionary(Dictionary dictionary) {
    this.dictionary = dictionary;
    known = new ByteBuffer[dictionary.getMaxId() + 1];
  }

  @Override
  public void addValueFromDictionary(int id) {
    if (known[id] == null) {
      Dictionary values = Objects.requireNonNull(dictionary);
      known[id] =
          switch (storage) {
            case BOOLEAN -> ValueText.of(values.decodeToBoolean(id));
            case INT32 -> ofInteger(values.decodeToInt(id));
            case INT64 -> ofInteger(values.decodeToLong(id));
            case FLOAT -> ValueText.ofFloat(values.decodeToFloat(id));
            case DOUBLE -> ValueText.ofDouble(values.decodeToDouble(id));
            case BINARY, FIXED_LEN_BYTE_ARRAY, INT96 -> ofBinary(values.decodeToBinary(id));
          };
    }
    target.accept(scalar, Objects.requireNonNull(known[id]));
  }

  @Override
  public void addBoolean(boolean value) {
    target.accept(scalar, ValueText.of(value));
  }

  @Override
  public void addInt(int value) {
    target.accept(scalar, ofInteger(value));
  }

  @Override
  public void addLong(long value) {
    target.accept(scalar, ofInteger(value));
  }

  @Override
  public void addFloat(float value) {
    target.accept(scalar, ValueText.ofFloat(value));
  }

  @Override
  public void addDouble(double value) {
    target.accept(scalar, ValueText.ofDouble(value));
  }

  @Override
  public void addBinary(Binary value) {
    target.accept(scalar, ofBinary(value));
  }

  private static Scalar scalarOf(
      PrimitiveTypeName storage, @Nullable LogicalTypeAnnotation meaning) {
    if (meaning instanceof StringLogicalTypeAnnotation
        || meaning instanceof EnumLogicalTypeAnnotation
        || meaning instanceof JsonLogicalTypeAnnotation) {
      return Scalar.STRING;
    }
    if (storage == PrimitiveTypeName.INT96
        || meaning instanceof DateLogicalTypeAnnotation
        || meaning instanceof TimestampLogicalTypeAnnotation
        || meaning instanceof TimeLogicalTypeAnnotation
        || meaning instanceof IntervalLogicalTypeAnnotation
        || meaning instanceof UUIDLogicalTypeAnnotation) {
      return Scalar.PRINTED;
    }
    boolean isBinary =
        storage == PrimitiveTypeName.BINARY || storage == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY;
    boolean isNumber =
        meaning instanceof DecimalLogicalTypeAnnotation
            || meaning instanceof Float16LogicalTypeAnnotation;
    // Impala and older versions of Hive do not mark their strings, so plain bytes may be text.
    return isBinary && !isNumber ? Scalar.BYTES : Scalar.LITERAL;
  }

  private ByteBuffer ofInteger(long value) {
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return ValueText.ofDecimal(BigDecimal.valueOf(value, decimal.getScale()));
    }
    if (meaning instanceof DateLogicalTypeAnnotation) {
      return ValueText.of(calendar.date(value));
    }
    if (meaning instanceof TimestampLogicalTypeAnnotation time) {
      Instant stored = Instant.EPOCH.plus(value, unitOf(time.getUnit()));
      return ValueText.ofTime(time.isAdjustedToUTC() ? calendar.time(stored) : stored, isLocalTime);
    }
    if (meaning instanceof TimeLogicalTypeAnnotation time) {
      return ValueText.ofTimeOfDay(value, unitOf(time.getUnit()));
    }
    if (meaning instanceof IntLogicalTypeAnnotation integer && !integer.isSigned()) {
      return ValueText.of(
          storage == PrimitiveTypeName.INT32
              ? Integer.toUnsignedString((int) value)
              : Long.toUnsignedString(value));
    }
    return ValueText.ofLong(value);
  }

  private ByteBuffer ofBinary(Binary value) {
    ByteBuffer shared = value.toByteBuffer();
    ByteBuffer bytes = shared.hasArray() ? shared : ByteBuffer.wrap(value.getBytes());
    if (storage == PrimitiveTypeName.INT96) {
      return ofInt96(bytes.slice().order(ByteOrder.LITTLE_ENDIAN));
    }
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      return ValueText.ofDecimal(
          new BigDecimal(new BigInteger(value.getBytes()), decimal.getScale()));
    }
    if (meaning instanceof UUIDLogicalTypeAnnotation) {
      return ValueText.ofUuid(bytes);
    }
    if (meaning instanceof IntervalLogicalTypeAnnotation) {
      return ValueText.ofInterval(bytes);
    }
    if (meaning instanceof Float16LogicalTypeAnnotation) {
      return ValueText.of(type.stringifier().stringify(value));
    }
    return bytes;
  }

  /**
   * Spark lets the microseconds of far years overflow as it writes them, and the same overflow here
   * undoes that.
   */
  private ByteBuffer ofInt96(ByteBuffer bytes) {
    long nanos = bytes.getLong(0);
    long micros = (bytes.getInt(Long.BYTES) - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + nanos / 1000;
    return ValueText.ofTime(
        calendar.time(Instant.EPOCH.plus(micros, ChronoUnit.MICROS).plusNanos(nanos % 1000)),
        /* isLocal= */ false);
  }

  private static ChronoUnit unitOf(LogicalTypeAnnotation.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> ChronoUnit.MILLIS;
      case MICROS -> ChronoUnit.MICROS;
      case NANOS -> ChronoUnit.NANOS;
    };
  }
}
