package io.termdex.mapreduce.task;

import com.github.luben.zstd.Zstd;
import io.termdex.mapreduce.task.IndexPlan.Input;
import io.termdex.segment.SegmentInfo;
import io.termdex.source.document.TableLayout;
import io.termdex.source.document.TableSchema;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.PartlyRead;
import io.termdex.storage.checksum.Json;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.DataOutput;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;

/**
 * The inputs of one mapper, packed into bytes. A plan is read by several steps that need only the
 * totals, and as JSON its tens of thousands of files would take longer to parse than to list.
 *
 * @param bytes how much there is to read
 * @param largest the input by which the mapper's host is chosen
 * @param fileSystems the root of each file system that holds an input
 * @param ages when the oldest and the newest file were modified; null if none was read from a path
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
public record PackedInputs(
    long bytes,
    long weight,
    Input largest,
    Set<URI> fileSystems,
    SegmentInfo.@Nullable Ages ages,
    byte[] packed) {
  private static final int COMPRESSION_LEVEL = 1;
  private static final List<InputFile.Kind> KINDS = List.of(InputFile.Kind.values());

  /** Packs a list of inputs, which must not be empty. */
  public static PackedInputs of(List<Input> inputs) throws IOException {
    var out = new ByteBuffersDataOutput();
    var times = new LongSummaryStatistics();
    Set<URI> roots = new HashSet<>();
    URI root = null;
    long bytes = 0;
    TableSchema schema = null;
    for (Input input : inputs) {
      InputFile file = input.slice().file();
      write(input, out);
      schema = write(file.layout(), schema, out);
      bytes += input.slice().length();
      URI location = file.location();
      if (!isOnFileSystem(location, root)) {
        root = location.resolve("/");
        roots.add(root);
      }
      if (file.kind() == InputFile.Kind.LISTED) {
        times.accept(file.modifiedAt());
      }
    }
    return new PackedInputs(
        bytes,
        IndexPlan.weightOf(inputs),
        Collections.max(inputs, Comparator.comparingLong(Input::weight)),
        Set.copyOf(roots),
        times.getCount() == 0 ? null : new SegmentInfo.Ages(times.getMin(), times.getMax()),
        Zstd.compress(out.toArrayCopy(), COMPRESSION_LEVEL));
  }

  /** The inputs, in the order in which their documents are numbered. */
  public List<Input> unpack() throws IOException {
    var in =
        new ByteArrayDataInput(Zstd.decompress(packed, (int) Zstd.getFrameContentSize(packed)));
    List<Input> inputs = new ArrayList<>();
    TableSchema schema = null;
    while (!in.eof()) {
      Input input = read(in);
      TableLayout layout = readLayout(schema, in);
      if (layout != null) {
        FileSlice slice = input.slice();
        input =
            new Input(
                input.request(),
                new FileSlice(slice.file().inTable(layout), slice.start(), slice.end()));
        schema = layout.schema();
      }
      inputs.add(input);
    }
    return inputs;
  }

  private static boolean isOnFileSystem(URI location, @Nullable URI root) {
    return root != null
        && location.getScheme().equals(root.getScheme())
        && Objects.equals(location.getRawAuthority(), root.getRawAuthority());
  }

  private static void write(Input input, DataOutput out) throws IOException {
    InputFile file = input.slice().file();
    out.writeVInt(KINDS.indexOf(file.kind()));
    writeText(file.source(), out);
    writeText(file.location().toString(), out);
    out.writeLong(file.offset());
    out.writeLong(file.length());
    out.writeLong(file.modifiedAt());
    writeTexts(file.only(), out);
    out.writeString(file.tag());
    byte[] before = file.before() == null ? new byte[0] : file.before().toBytes();
    out.writeVInt(before.length);
    out.writeBytes(before, before.length);
    out.writeVInt(file.ends() == null ? 0 : 1);
    if (file.ends() != null) {
      out.writeLong(file.ends().head());
      out.writeLong(file.ends().tail());
    }
    out.writeVInt(input.request());
    out.writeLong(input.slice().start());
    out.writeLong(input.slice().end());
    write(file.partlyRead(), out);
  }

  private static Input read(DataInput in) throws IOException {
    var file =
        new InputFile(
            KINDS.get(in.readVInt()),
            readText(in),
            URI.create(readText(in)),
            in.readLong(),
            in.readLong(),
            in.readLong(),
            readTexts(in),
            in.readString(),
            readCheckpoint(in),
            in.readVInt() == 0 ? null : new InputFile.Ends(in.readLong(), in.readLong()),
            PartlyRead.NONE,
            null);
    int request = in.readVInt();
    long start = in.readLong();
    long end = in.readLong();
    return new Input(request, new FileSlice(file.completing(readPartlyRead(in)), start, end));
  }

  /** Writes a schema only if it is not the last one that was written, and returns the last. */
  private static @Nullable TableSchema write(
      @Nullable TableLayout layout, @Nullable TableSchema last, DataOutput out) throws IOException {
    out.writeVInt(layout == null ? 0 : 1);
    if (layout == null) {
      return last;
    }
    out.writeString(
        layout.schema().equals(last) ? "" : Json.MAPPER.writeValueAsString(layout.schema()));
    out.writeString(Json.MAPPER.writeValueAsString(layout.constants()));
    return layout.schema();
  }

  private static @Nullable TableLayout readLayout(@Nullable TableSchema last, DataInput in)
      throws IOException {
    if (in.readVInt() == 0) {
      return null;
    }
    String schema = in.readString();
    return new TableLayout(
        schema.isEmpty()
            ? Objects.requireNonNull(last)
            : Json.MAPPER.readValue(schema, TableSchema.class),
        Json.MAPPER.readValue(in.readString(), new TypeReference<>() {}));
  }

  private static void write(PartlyRead earlier, DataOutput out) throws IOException {
    out.writeVInt(earlier.firstSkipped().size());
    for (Map.Entry<String, Long> file : earlier.firstSkipped().entrySet()) {
      writeText(file.getKey(), out);
      out.writeVLong(file.getValue());
    }
    writeTexts(earlier.inUtf8(), out);
  }

  private static PartlyRead readPartlyRead(DataInput in) throws IOException {
    Map<String, Long> firstSkipped = new HashMap<>();
    for (int left = in.readVInt(); left > 0; left--) {
      firstSkipped.put(readText(in), in.readVLong());
    }
    return new PartlyRead(Map.copyOf(firstSkipped), readTexts(in));
  }

  private static void writeTexts(Set<String> texts, DataOutput out) throws IOException {
    out.writeVInt(texts.size());
    for (String text : texts) {
      writeText(text, out);
    }
  }

  private static @Nullable Checkpoint readCheckpoint(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readVInt()];
    in.readBytes(bytes, 0, bytes.length);
    return bytes.length == 0 ? null : Checkpoint.fromBytes(bytes);
  }

  private static Set<String> readTexts(DataInput in) throws IOException {
    String[] texts = new String[in.readVInt()];
    for (int at = 0; at < texts.length; at++) {
      texts[at] = readText(in);
    }
    return Set.of(texts);
  }

  /**
   * Writes UTF-16. A name may hold half of a surrogate pair, which the mapper has to report and
   * UTF-8 would lose.
   */
  private static void writeText(String text, DataOutput out) throws IOException {
    byte[] bytes = new byte[Character.BYTES * text.length()];
    for (int at = 0; at < text.length(); at++) {
      bytes[2 * at] = (byte) text.charAt(at);
      bytes[2 * at + 1] = (byte) (text.charAt(at) >> Byte.SIZE);
    }
    out.writeVInt(bytes.length);
    out.writeBytes(bytes, bytes.length);
  }

  private static String readText(DataInput in) throws IOException {
    byte[] bytes = new byte[in.readVInt()];
    in.readBytes(bytes, 0, bytes.length);
    char[] text = new char[bytes.length / Character.BYTES];
    for (int at = 0; at < text.length; at++) {
      text[at] = (char) ((bytes[2 * at] & 0xFF) | (bytes[2 * at + 1] << Byte.SIZE));
    }
    return new String(text);
  }
}
