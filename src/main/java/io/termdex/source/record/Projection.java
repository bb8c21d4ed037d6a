package io.termdex.source.record;

import io.termdex.source.document.Constant;
import io.termdex.source.document.TableLayout;
import io.termdex.source.document.TableSchema;
import io.termdex.source.document.TableSchema.Column;
import io.termdex.source.document.TableSchema.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Maps a part of a data file's schema to the column of the Delta or Iceberg table that it stands
 * for. A reader walks it beside the file's schema, once for each file. A file that belongs to no
 * table is read {@link #AS_STORED}.
 */
public final class Projection {
  public static final Projection AS_STORED = new Projection(null);

  /** A field of a struct in the file. {@code id} is null if the file gives it none. */
  public record Stored(String name, @Nullable Integer id) {}

  /** A field that is read from the file, where it has this place in its struct. */
  public record Member(String name, int place, Projection projection, Consumer<Values> before) {}

  /**
   * The fields to read of a struct, in the table's order. The values that the table itself supplies
   * come {@link Member#before} one of them, or {@code after} all.
   */
  public record Struct(List<Member> members, Consumer<Values> after) {}

  /** {@code path} is the column's dotted name. All that is inside a map has the map's. */
  private record Target(
      TableLayout layout, RowBuilder rows, Column column, String path, boolean isInMap) {
    Target of(Column field) {
      String name = isInMap ? path : path.isEmpty() ? field.name() : path + "." + field.name();
      return new Target(layout, rows, field, name, isInMap);
    }
  }

  private final @Nullable Target target;

  private Projection(@Nullable Target target) {
    this.target = target;
  }

  static Projection ofRow(TableLayout layout, RowBuilder rows) {
    Column row = structOf(layout.schema().columns());
    return new Projection(new Target(layout, rows, row, "", false));
  }

  public boolean isOfTable() {
    return target != null;
  }

  /** Whether a table says that this is of that kind. */
  public boolean is(Kind kind) {
    return target != null && target.column.kind() == kind;
  }

  /** The names of a struct's fields, given those that it has in the file. */
  List<String> names(List<String> stored) {
    return target == null ? stored : target.column.children().stream().map(Column::name).toList();
  }

  public Projection item() {
    return child(Kind.LIST, 0);
  }

  public Projection key() {
    return child(Kind.MAP, 0);
  }

  public Projection value() {
    return child(Kind.MAP, 1);
  }

  /** An entry of a map as a struct of its key and its value, for keys that cannot be names. */
  public Projection entry() {
    if (target == null) {
      return this;
    }
    require(target, Kind.MAP);
    List<Column> parts = target.column.children();
    Column entry = structOf(List.of(named("key", parts.get(0)), named("value", parts.get(1))));
    return new Projection(new Target(target.layout, target.rows, entry, target.path, true));
  }

  private static Column named(String name, Column part) {
    return new Column(
        name, part.id(), List.of(name), part.kind(), part.type(), part.children(), null);
  }

  private static Column structOf(List<Column> fields) {
    return new Column("", TableSchema.NO_ID, List.of(), Kind.STRUCT, "", fields, null);
  }

  private Projection child(Kind kind, int index) {
    if (target == null) {
      return this;
    }
    require(target, kind);
    Column child = target.column.children().get(index);
    return new Projection(
        new Target(
            target.layout, target.rows, child, target.path, target.isInMap || kind == Kind.MAP));
  }

  /** How to print a scalar of the file as the table's type is printed. */
  public Conversion conversion(boolean isStoredAsFloat) {
    if (target == null) {
      return Conversion.NONE;
    }
    require(target, Kind.SCALAR);
    return Conversion.to(target.column.type(), isStoredAsFloat, target.rows.hasZone());
  }

  public Struct struct(List<Stored> fields) {
    List<Member> members = new ArrayList<>();
    if (target == null) {
      fields.forEach(
          field -> members.add(new Member(field.name, members.size(), this, Projection::nothing)));
      return new Struct(members, Projection::nothing);
    }
    require(target, Kind.STRUCT);
    var taken = new BitSet();
    List<Consumer<Values>> supplied = new ArrayList<>();
    for (Column column : target.column.children()) {
      Target field = target.of(column);
      Constant constant = field.isInMap ? null : target.layout.constants().get(field.path);
      int found = constant == null ? find(field, fields, taken) : -1;
      if (found >= 0) {
        taken.set(found);
        members.add(new Member(column.name(), found, new Projection(field), inTurn(supplied)));
        supplied.clear();
      } else {
        supplied.add(supply(field, constant == null ? column.ifMissing() : constant));
      }
    }
    return new Struct(members, inTurn(supplied));
  }

  private static int find(Target wanted, List<Stored> fields, BitSet taken) {
    Column column = wanted.column;
    boolean byId = wanted.layout.schema().matchesById();
    List<Predicate<Stored>> ways =
        List.of(
            field -> byId && field.id != null && field.id == column.id(),
            field -> (!byId || field.id == null) && column.storedNames().contains(field.name),
            field ->
                (!byId || field.id == null)
                    && column.storedNames().stream().anyMatch(field.name::equalsIgnoreCase));
    for (Predicate<Stored> way : ways) {
      for (int i = taken.nextClearBit(0); i < fields.size(); i = taken.nextClearBit(i + 1)) {
        if (way.test(fields.get(i))) {
          return i;
        }
      }
    }
    return -1;
  }

  /** Gives a field that is not read from the file. */
  private static Consumer<Values> supply(Target field, @Nullable Constant constant) {
    String name = field.column.name();
    if (constant != null) {
      Consumer<Values> value = ConstantText.of(constant, field.column.type(), field.rows.hasZone());
      return values -> {
        values.key(name);
        value.accept(values);
      };
    }
    if (field.column.kind() == Kind.STRUCT
        && !field.isInMap
        && field.layout.constants().keySet().stream()
            .anyMatch(path -> path.startsWith(field.path + "."))) {
      Consumer<Values> fields = new Projection(field).struct(List.of()).after;
      return values -> {
        values.key(name);
        values.startObject();
        fields.accept(values);
        values.endObject();
      };
    }
    field.rows.excuse(field.path);
    return Projection::nothing;
  }

  private static void nothing(Values values) {}

  private static Consumer<Values> inTurn(List<Consumer<Values>> steps) {
    List<Consumer<Values>> all = List.copyOf(steps);
    return all.isEmpty() ? Projection::nothing : values -> all.forEach(step -> step.accept(values));
  }

  /** Throws an unchecked exception, which the readers report as damage to the file. */
  private static void require(Target target, Kind kind) {
    if (target.column.kind() != kind) {
      throw new IllegalArgumentException(
          "'" + target.path + "' is not of the type that its table says");
    }
  }
}
