package io.termdex.source.blocks;

import io.termdex.source.document.TableSchema.Kind;
import io.termdex.source.record.Conversion;
import io.termdex.source.record.HeldValues;
import io.termdex.source.record.Projection;
import io.termdex.source.record.Projection.Member;
import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.Values;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.avro.Schema;

/** Gives the rows of an Avro file as those of the table that it is a data file of. */
final class AvroColumns {
  /** Reads one value, with all that is nested in it. */
  @FunctionalInterface
  interface Column {
    void read(AvroValues from, Values to) throws IOException;
  }

  private final RowBuilder rows;

  private AvroColumns(RowBuilder rows) {
    this.rows = rows;
  }

  static Column ofRow(Schema record, RowBuilder rows) {
    return new AvroColumns(rows).fields(record, rows.projection());
  }

  private Column column(Schema type, Projection projection) {
    return switch (type.getType()) {
      case NULL -> (from, to) -> to.addNull();
      case UNION -> union(type.getTypes().stream().map(one -> column(one, projection)).toList());
      case RECORD ->
          projection.is(Kind.VARIANT)
              ? (from, to) -> from.readVariant(type, to)
              : object(fields(type, projection));
      case ARRAY ->
          projection.is(Kind.MAP)
              ? entries(type.getElementType(), projection)
              : list(column(type.getElementType(), projection.item()));
      case MAP -> map(type, projection);
      default -> {
        Conversion conversion = conversion(type, projection);
        yield (from, to) -> from.readScalar(type, conversion.before(to::add));
      }
    };
  }

  private static Conversion conversion(Schema type, Projection projection) {
    return projection.conversion(type.getType() == Schema.Type.FLOAT);
  }

  private static Column union(List<Column> choices) {
    return (from, to) -> choices.get(from.readBranch()).read(from, to);
  }

  private static Column object(Column content) {
    return (from, to) -> {
      to.startObject();
      content.read(from, to);
      to.endObject();
    };
  }

  private static Column list(Column item) {
    return (from, to) -> {
      to.startList();
      from.forEachItem(() -> item.read(from, to));
      to.endList();
    };
  }

  private Column map(Schema type, Projection projection) {
    return map(
        key(Schema.create(Schema.Type.STRING), projection.key()),
        column(type.getValueType(), projection.value()));
  }

  private static Column map(Column key, Column value) {
    return object(
        (from, to) ->
            from.forEachItem(
                () -> {
                  key.read(from, to);
                  value.read(from, to);
                }));
  }

  /** Avro's maps have strings for keys, so Iceberg stores other maps as lists of pairs. */
  private Column entries(Schema pair, Projection projection) {
    Schema keyType = pair.getFields().get(0).schema();
    Column value = column(pair.getFields().get(1).schema(), projection.value());
    if (projection.key().is(Kind.SCALAR)) {
      return map(key(keyType, projection.key()), value);
    }
    Column key = column(keyType, projection.key());
    return list(
        object(
            (from, to) -> {
              to.key("key");
              key.read(from, to);
              to.key("value");
              value.read(from, to);
            }));
  }

  private static Column key(Schema type, Projection projection) {
    if (type.isUnion()) {
      return union(type.getTypes().stream().map(one -> key(one, projection)).toList());
    }
    if (type.getType() == Schema.Type.NULL) {
      return (from, to) -> to.key("");
    }
    Conversion conversion = conversion(type, projection);
    return (from, to) -> from.readScalar(type, conversion.before(to::key));
  }

  private Column fields(Schema record, Projection projection) {
    List<Schema.Field> stored = record.getFields();
    Projection.Struct struct = projection.struct(stored.stream().map(AvroColumns::stored).toList());
    List<Member> members = struct.members();
    Column[] columns = new Column[stored.size()];
    Arrays.setAll(columns, place -> (from, to) -> from.skip(stored.get(place).schema()));
    for (Member member : members) {
      Column value = column(stored.get(member.place()).schema(), member.projection());
      columns[member.place()] =
          (from, to) -> {
            member.before().accept(to);
            to.key(member.name());
            value.read(from, to);
          };
    }
    boolean isInOrder =
        IntStream.range(1, members.size())
            .allMatch(i -> members.get(i - 1).place() < members.get(i).place());
    return (from, to) -> {
      if (isInOrder) {
        for (Column column : columns) {
          column.read(from, to);
        }
      } else {
        HeldValues[] held = new HeldValues[columns.length];
        for (int place = 0; place < columns.length; place++) {
          held[place] = new HeldValues(rows);
          columns[place].read(from, held[place]);
        }
        members.forEach(member -> held[member.place()].moveTo(to));
      }
      struct.after().accept(to);
    };
  }

  private static Projection.Stored stored(Schema.Field field) {
    Object id = field.getObjectProp("field-id");
    return new Projection.Stored(field.name(), id == null ? null : Integer.valueOf(id.toString()));
  }
}
