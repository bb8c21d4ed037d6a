package io.termdex.source.lake;

import io.termdex.source.record.RowBuilder;
import io.termdex.source.record.VariantValues;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.io.api.Converter;
import org.apache.parquet.io.api.GroupConverter;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.variant.ImmutableMetadata;
import org.apache.parquet.variant.VariantBuilder;
import org.apache.parquet.variant.VariantConverters;
import org.jspecify.annotations.Nullable;

/** Puts a VARIANT together from the columns that it is shredded into, and adds it to the row. */
final class ParquetVariant extends GroupConverter {
  private static final List<String> PARTS = List.of("metadata", "value", "typed_value");

  private final GroupType type;
  private final RowBuilder rows;
  private final Runnable announce;
  private final GroupConverter parts;
  private ByteBuffer metadata = ByteBuffer.allocate(0);
  private @Nullable VariantBuilder builder;

  ParquetVariant(GroupType stored, RowBuilder rows, Runnable announce) {
    this.rows = rows;
    this.announce = announce;
    // The library needs the metadata first, and Spark stores it last.
    type =
        stored.withNewFields(
            stored.getFields().stream()
                .filter(part -> PARTS.contains(part.getName()))
                .sorted(Comparator.comparingInt(part -> PARTS.indexOf(part.getName())))
                .toList());
    parts = VariantConverters.newVariantConverter(type, this::startValue, this::build);
  }

  /** Whether a group has a VARIANT's columns and no others. */
  static boolean fits(GroupType group) {
    return group.getFieldCount() > 1
        && group.getFields().stream().map(Type::getName).allMatch(PARTS::contains)
        && group.containsField("metadata")
        && group.getType("metadata").isPrimitive()
        && group.getType("metadata").getLogicalTypeAnnotation() == null;
  }

  /** The columns to read, in the order in which their values must come. */
  GroupType type() {
    return type;
  }

  private void startValue(ByteBuffer names) {
    metadata = names;
    try {
      builder = new VariantBuilder(new ImmutableMetadata(names));
    } catch (RuntimeException e) {
      rows.skip(VariantValues.undecodable(e));
    }
  }

  private void build(Consumer<VariantBuilder> step) {
    try {
      if (builder != null) {
        step.accept(builder);
      }
    } catch (RuntimeException e) {
      builder = null;
      rows.skip(VariantValues.undecodable(e));
    }
  }

  @Override
  public Converter getConverter(int field) {
    return parts.getConverter(field);
  }

  @Override
  public void start() {
    announce.run();
    builder = null;
    parts.start();
  }

  @Override
  public void end() {
    parts.end();
    if (builder == null) {
      rows.skip(VariantValues.undecodable(new IllegalArgumentException("it has no metadata")));
    }
    build(
        whole -> {
          whole.appendNullIfEmpty();
          VariantValues.add(metadata, whole.encodedValue(), rows, rows);
        });
  }
}
