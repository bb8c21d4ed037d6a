package io.termdex.source.blocks;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.Scalar;
import io.termdex.source.record.ValueText;
import java.io.ByteArrayInputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.io.WritableUtils;

/**
 * The types of key and value that a SequenceFile may have. They are matched by name, never loaded.
 */
@SuppressWarnings("ImmutableEnumChecker") // The readers have no state.
enum PlainWritable {
  TEXT("Text", WritableUtils::readVInt),
  BYTES("BytesWritable", DataInput::readInt),
  NULL("NullWritable", bytes -> ""),
  BOOLEAN("BooleanWritable", DataInput::readBoolean),
  BYTE("ByteWritable", DataInput::readByte),
  SHORT("ShortWritable", DataInput::readShort),
  INT("IntWritable", DataInput::readInt),
  LONG("LongWritable", DataInput::readLong),
  VARIABLE_INT("VIntWritable", WritableUtils::readVInt),
  VARIABLE_LONG("VLongWritable", WritableUtils::readVLong),
  FLOAT("FloatWritable", bytes -> UTF_8.decode(ValueText.ofFloat(bytes.readFloat()))),
  DOUBLE("DoubleWritable", bytes -> UTF_8.decode(ValueText.ofDouble(bytes.readDouble())));

  private final String className;

  /** Reads the value, or the length that stands before text and bytes. */
  private final IOFunction<DataInput, Object> start;

  PlainWritable(String simpleName, IOFunction<DataInput, Object> start) {
    this.className = "org.apache.hadoop.io." + simpleName;
    this.start = start;
  }

  static PlainWritable named(String className) throws UnreadableException {
    for (PlainWritable type : values()) {
      if (type.className.equals(className)) {
        return type;
      }
    }
    throw new UnreadableException(
        "unsupported_format",
        "The SequenceFile holds "
            + StringUtils.abbreviate(className, 200)
            + ", which is not one of Hadoop's plain writables. Write it again with Text, BytesWritable or numbers.");
  }

  void addTo(RowBuilder row, String name, byte[] serialized) throws IOException {
    var bytes = new ByteArrayInputStream(serialized);
    Object first = start.apply(new DataInputStream(bytes));
    int rest = bytes.available();
    if ((this == TEXT || this == BYTES) ? !first.equals(rest) : rest > 0) {
      throw new IOException("a " + name + " is not as long as its record says");
    }
    row.key(name);
    switch (this) {
      case TEXT ->
          row.add(Scalar.STRING, ByteBuffer.wrap(serialized, serialized.length - rest, rest));
      case BYTES ->
          row.add(Scalar.BYTES, ByteBuffer.wrap(serialized, serialized.length - rest, rest));
      case NULL -> row.addNull();
      default -> row.add(Scalar.LITERAL, ValueText.of(first));
    }
  }
}
