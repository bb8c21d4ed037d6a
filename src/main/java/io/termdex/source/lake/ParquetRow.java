package io.termdex.source.lake;

import io.termdex.source.record.RowBuilder;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.io.api.RecordMaterializer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;

/**
 * Gives each Parquet row as it would be written in JSON. The library says nothing of a null, so
 * each value announces itself to what holds it, and that adds the nulls.
 */
final class ParquetRow extends RecordMaterializer<RowBuilder> {
  private final RowBuilder rows;
  private final GroupConverter root;

  ParquetRow(GroupType schema, RowBuilder rows) {
    this.rows = rows;
    root = new Struct(schema, rows::begin, ParquetRow::nothing);
  }

  @Override
  public RowBuilder getCurrentRecord() {
    return rows;
  }

  @Override
  public GroupConverter getRootConverter() {
    return root;
  }

  private Converter value(Type type, Runnable announce) {
    if (type.isPrimitive()) {
      return new ParquetScalar(
          type.asPrimitiveType(),
          rows,
          (scalar, text) -> {
            announce.run();
            rows.add(scalar, text);
          });
    }
    GroupType group = type.asGroupType();
    Runnable startObject = both(announce, rows::startObject);
    Runnable startList = both(announce, rows::startList);
    LogicalTypeAnnotation meaning = group.getLogicalTypeAnnotation();
    if (group.getFieldCount() == 1 && isRepeated(group.getType(0))) {
      Type repeated = group.getType(0);
      if (meaning instanceof ListLogicalTypeAnnotation) {
        return group(startList, rows::endList, element(group, repeated));
      }
      if ((meaning instanceof MapLogicalTypeAnnotation
              || meaning instanceof MapKeyValueTypeAnnotation)
          && !repeated.isPrimitive()) {
        GroupType entry = repeated.asGroupType();
        return entry.getFieldCount() == 2 && entry.getType(0).isPrimitive()
            ? group(startObject, rows::endObject, entry(entry))
            : group(startList, rows::endList, value(entry, ParquetRow::nothing));
      }
    }
    return new Struct(group, startObject, rows::endObject);
  }

  /**
   * Today's lists wrap each element in a group. The format's rules tell that from the older
   * layouts, where the repeated field is the element.
   */
  private Converter element(GroupType list, Type repeated) {
    boolean isWrapper =
        !repeated.isPrimitive()
            && repeated.asGroupType().getFieldCount() == 1
            && !isRepeated(repeated.asGroupType().getType(0))
            && !repeated.getName().equals("array")
            && !repeated.getName().equals(list.getName() + "_tuple");
    if (!isWrapper) {
      return value(repeated, ParquetRow::nothing);
    }
    var element = new Slot();
    return group(
        ParquetRow::nothing, element::end, value(repeated.asGroupType().getType(0), element::fill));
  }

  private Converter entry(GroupType entry) {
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
        () -> key.isFilled = false,
        both(requireKey, value::end),
        new ParquetScalar(
            entry.getType(0).asPrimitiveType(),
            rows,
            (scalar, text) -> {
              key.fill();
              rows.key(scalar, text);
            }),
        value(entry.getType(1), both(requireKey, value::fill)));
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

  /** The fields of a group, in the schema's order. A repeated field is a list. */
  private final class Struct extends GroupConverter {
    private final String[] keys;
    private final boolean[] isList;
    private final Converter[] children;
    private final Runnable start;
    private final Runnable end;
    private int current;

    Struct(GroupType type, Runnable start, Runnable end) {
      this.start = start;
      this.end = end;
      keys = new String[type.getFieldCount()];
      isList = new boolean[keys.length];
      children = new Converter[keys.length];
      for (int i = 0; i < keys.length; i++) {
        int field = i;
        keys[field] = type.getFieldName(field);
        isList[field] = isRepeated(type.getType(field));
        children[field] = value(type.getType(field), () -> moveTo(field));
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
      moveTo(keys.length);
      end.run();
    }

    /** The fields that are passed on the way are nulls or empty lists. */
    private void moveTo(int field) {
      while (current < field) {
        if (current >= 0 && isList[current]) {
          rows.endList();
        }
        if (++current < keys.length) {
          rows.key(keys[current]);
          if (isList[current]) {
            rows.startList();
          } else if (current < field) {
            rows.addNull();
          }
        }
      }
    }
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
