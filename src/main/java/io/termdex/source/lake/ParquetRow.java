package io.termdex.source.lake;

import io.termdex.source.document.TableSchema.Kind;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.Conversion;
import io.termdex.source.record.JsonCell;
import io.termdex.source.record.Projection;
import io.termdex.source.record.Projection.Member;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.Scalar;
import io.termdex.source.record.Values;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.BsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.VariantLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives each Parquet row as it would be written in JSON. The library makes no call for a null. So
 * each value first tells the struct or list that holds it, which then adds nulls for the fields
 * that were passed over.
 */
final class ParquetRow extends RecordMaterializer<RowBuilder> {
  /**
   * A field of the file, narrowed to the columns that are read, and the converter that takes its
   * values.
   */
  private record FieldReader(Type type, Converter converter) {}

  private final RowBuilder rows;
  private final ParquetWriterHabits writer;
  private final MessageType columns;
  private final GroupConverter root;

  ParquetRow(MessageType schema, ParquetWriterHabits writer, RowBuilder rows) {
    this.writer = writer;
    this.rows = rows;
    var row = new Struct(schema, rows.projection(), rows::begin, ParquetRow::nothing);
    root = row;
    columns = new MessageType(schema.getName(), row.types);
  }

  /** The columns to read, in the order in which their values must come. */
  MessageType columns() {
    return columns;
  }

  @Override
  public RowBuilder getCurrentRecord() {
    return rows;
  }

  @Override
  public GroupConverter getRootConverter() {
    return root;
  }

  private FieldReader value(Type type, Projection projection, Runnable announce) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (type.isPrimitive()) {
      BiConsumer<Scalar, ByteBuffer> target = targetOf(meaning, projection);
      return scalar(
          type,
          projection,
          (scalar, text) -> {
            announce.run();
            target.accept(scalar, text);
          });
    }
    GroupType group = type.asGroupType();
    if (projection.isOfTable()
        ? projection.is(Kind.VARIANT)
        : meaning instanceof VariantLogicalTypeAnnotation
            || (writer.hasUnmarkedVariants() && ParquetVariant.fits(group))) {
      var variant = new ParquetVariant(group, rows, announce);
      return new FieldReader(variant.type(), variant);
    }
    Runnable startObject = both(announce, rows::startObject);
    Runnable startList = both(announce, rows::startList);
    if (group.getFieldCount() == 1 && isRepeated(group.getType(0))) {
      Type repeated = group.getType(0);
      if (meaning instanceof ListLogicalTypeAnnotation) {
        return group(group, startList, rows::endList, element(group, repeated, projection.item()));
      }
      if ((meaning instanceof MapLogicalTypeAnnotation
              || meaning instanceof MapKeyValueTypeAnnotation)
          && !repeated.isPrimitive()) {
        GroupType entry = repeated.asGroupType();
        return entry.getFieldCount() == 2 && entry.getType(0).isPrimitive()
            ? group(group, startObject, rows::endObject, entry(entry, projection))
            : group(
                group,
                startList,
                rows::endList,
                value(entry, projection.entry(), ParquetRow::nothing));
      }
    }
    var struct = new Struct(group, projection, startObject, rows::endObject);
    // Only a column inside a struct tells whether the struct is null.
    return struct.types.isEmpty() && group.getFieldCount() > 0
        ? group(group, struct::start, struct::end, ignored(group.getType(0)))
        : new FieldReader(group.withNewFields(struct.types), struct);
  }

  /**
   * Where a column's values go. JSON is unfolded and BSON is refused, except in a table of Delta
   * Lake or Iceberg, whose schema declares them a string and bytes.
   */
  private BiConsumer<Scalar, ByteBuffer> targetOf(
      @Nullable LogicalTypeAnnotation meaning, Projection projection) {
    if (meaning instanceof JsonLogicalTypeAnnotation && !projection.isOfTable()) {
      return (scalar, json) -> JsonCell.add(json, rows);
    }
    if (meaning instanceof BsonLogicalTypeAnnotation && !projection.isOfTable()) {
      var unread =
          new UnreadableException(
              "unsupported_format", "The row holds BSON. Write that column as JSON or VARIANT.");
      return (scalar, bson) -> rows.skip(unread);
    }
    return rows::add;
  }

  private FieldReader scalar(
      Type type, Projection projection, BiConsumer<Scalar, ByteBuffer> target) {
    PrimitiveType primitive = type.asPrimitiveType();
    Conversion conversion =
        projection.conversion(primitive.getPrimitiveTypeName() == PrimitiveTypeName.FLOAT);
    return new FieldReader(
        type, new ParquetScalar(primitive, rows, writer, conversion.before(target)));
  }

  /** Reads the first column of a field, and drops its values. */
  private FieldReader ignored(Type type) {
    return type.isPrimitive()
        ? scalar(type, Projection.AS_STORED, (scalar, text) -> {})
        : group(
            type.asGroupType(),
            ParquetRow::nothing,
            ParquetRow::nothing,
            ignored(type.asGroupType().getType(0)));
  }

  /**
   * Today's lists wrap each element in a group. The format's rules tell that from the older
   * layouts, where the repeated field is the element.
   */
  private FieldReader element(GroupType list, Type repeated, Projection projection) {
    boolean isWrapper =
        !repeated.isPrimitive()
            && repeated.asGroupType().getFieldCount() == 1
            && !isRepeated(repeated.asGroupType().getType(0))
            && !repeated.getName().equals("array")
            && !repeated.getName().equals(list.getName() + "_tuple");
    if (!isWrapper) {
      return value(repeated, projection, ParquetRow::nothing);
    }
    var element = new Slot();
    GroupType wrapper = repeated.asGroupType();
    return group(
        wrapper,
        ParquetRow::nothing,
        element::end,
        value(wrapper.getType(0), projection, element::fill));
  }

  private FieldReader entry(GroupType entry, Projection map) {
    var key = new Slot();
    var value = new Slot();
    // Presto lets a key be null.
    Runnable requireKey =
        () -> {
          if (!key.isFilled) {
            key.fill();
            rows.key("");
          }
        };
    return group(
        entry,
        () -> key.isFilled = false,
        both(requireKey, value::end),
        scalar(
            entry.getType(0),
            map.key(),
            (scalar, text) -> {
              key.fill();
              rows.key(scalar, text);
            }),
        value(entry.getType(1), map.value(), both(requireKey, value::fill)));
  }

  /** The place of one value, which is null unless it is filled. */
  private final class Slot {
    boolean isFilled;

    void fill() {
      isFilled = true;
    }

    void end() {
      if (!isFilled) {
        rows.addNull();
      }
      isFilled = false;
    }
  }

  /** The fields of a group, in the order in which they are read. A repeated field is a list. */
  private final class Struct extends GroupConverter {
    final List<Type> types = new ArrayList<>();
    private final Member[] members;
    private final Consumer<Values> after;
    private final boolean[] isList;
    private final Converter[] children;
    private final Runnable start;
    private final Runnable end;
    private int current;

    Struct(GroupType type, Projection projection, Runnable start, Runnable end) {
      this.start = start;
      this.end = end;
      Projection.Struct struct =
          projection.struct(type.getFields().stream().map(ParquetRow::stored).toList());
      members = struct.members().toArray(Member[]::new);
      after = struct.after();
      isList = new boolean[members.length];
      children = new Converter[members.length];
      for (int i = 0; i < members.length; i++) {
        int field = i;
        Type stored = type.getType(members[field].place());
        Projection inner = members[field].projection();
        isList[field] = isRepeated(stored);
        FieldReader reader =
            value(stored, isList[field] ? inner.item() : inner, () -> moveTo(field));
        types.add(reader.type);
        children[field] = reader.converter;
      }
    }

    @Override
    public Converter getConverter(int field) {
      return children[field];
    }

    @Override
    public void start() {
      start.run();
      current = -1;
    }

    @Override
    public void end() {
      moveTo(members.length);
      after.accept(rows);
      end.run();
    }

    /** The fields that are passed on the way are nulls or empty lists. */
    private void moveTo(int field) {
      while (current < field) {
        if (current >= 0 && isList[current]) {
          rows.endList();
        }
        if (++current < members.length) {
          members[current].before().accept(rows);
          rows.key(members[current].name());
          if (isList[current]) {
            rows.startList();
          } else if (current < field) {
            rows.addNull();
          }
        }
      }
    }
  }

  private static Projection.Stored stored(Type field) {
    return new Projection.Stored(
        field.getName(), field.getId() == null ? null : field.getId().intValue());
  }

  private static FieldReader group(
      GroupType type, Runnable start, Runnable end, FieldReader... fields) {
    return new FieldReader(
        type.withNewFields(Stream.of(fields).map(FieldReader::type).toList()),
        group(start, end, Stream.of(fields).map(FieldReader::converter).toArray(Converter[]::new)));
  }

  private static void nothing() {}

  private static Runnable both(Runnable first, Runnable second) {
    return () -> {
      first.run();
      second.run();
    };
  }

  private static boolean isRepeated(Type type) {
    return type.isRepetition(Type.Repetition.REPEATED);
  }

  private static GroupConverter group(Runnable start, Runnable end, Converter... children) {
    return new GroupConverter() {
      @Override
      public Converter getConverter(int field) {
        return children[field];
      }

      @Override
      public void start() {
        start.run();
      }

      @Override
      public void end() {
        end.run();
      }
    };
  }
}
