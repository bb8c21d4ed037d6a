package io.termdex.source;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Ids;
import io.termdex.source.document.InlineDocument;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.ReadOptions.Unit;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.extract.Extractor;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.FileOpener;
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.InputFileReader;
import io.termdex.source.fs.SliceWatch;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Lines;
import io.termdex.source.text.Utf8Text;
import io.termdex.storage.ScratchFolder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Turns input files into documents. A map task uses one reader for all of its files, on one thread.
 */
public final class DocumentReader implements Closeable {
  private static final Pattern RECORDS_ENDING =
      Pattern.compile("(?i)\\.(jsonl|ndjson|trec)(\\.\\w+)?\\z");

  private final Configuration conf;
  private final ReadLimits limits;
  private final Path scratch;
  private final Extractor extractor;
  private final Utf8Text text = new Utf8Text();
  private final Lines lines = new Lines();
  private final FileOpener opener = new FileOpener();

  /** Larger than the preview of a file's first bytes, so that most files take one call to read. */
  private final byte[] buffer = new byte[4 * FileBytes.HEAD_BYTES];

  private final byte[] head = new byte[FileBytes.HEAD_BYTES];

  /** {@code scratch} is a local folder for this task alone. The caller removes it. */
  public DocumentReader(Configuration conf, ReadLimits limits, Path scratch) {
    this.conf = conf;
    this.limits = limits;
    this.scratch = scratch;
    String shared = conf.getRaw(ScratchFolder.SETTING);
    this.extractor = new Extractor(limits, scratch, shared == null ? scratch : Path.of(shared));
  }

  /** Whether mappers may share the file in slices. */
  public static boolean isCuttable(InputFile file, ReadOptions options, Configuration conf)
      throws IOException {
    if (file.kind() == InputFile.Kind.INLINE) {
      return false;
    }
    try (var opener = new FileOpener();
        var bytes = new InputFileReader(file, conf, opener)) {
      SourceFile source = SourceFile.of(bytes, options, new byte[FileBytes.HEAD_BYTES]);
      Slices slices = source.mustBeReadFromTop() ? null : source.slices();
      if (slices != null) {
        slices.checkBeforeCutting();
      }
      return slices != null;
    } catch (UnreadableException e) {
      return false; // The mapper will meet the same fault and report it as a skip.
    }
  }

  /**
   * Gives the sink a slice's documents and skips.
   *
   * @throws IOException only for a fault of the machine or of the sink, never for one of the file
   */
  public SliceRead read(FileSlice slice, ReadOptions options, DocumentSink sink)
      throws IOException {
    InputFile file = slice.file();
    int mark = sink.mark();
    try (var pinned = new InputFileReader(file, conf, opener)) {
      if (file.kind() == InputFile.Kind.INLINE) {
        readInline(pinned, options, sink);
        return new SliceRead(true, 0, null);
      }
      Ids.check(file.source());
      if (file.kind() == InputFile.Kind.UPLOADED) {
        return readSource(slice, pinned, null, options, sink);
      }
      var watch = new SliceWatch(pinned, slice);
      SliceRead read;
      try {
        read = readSource(slice, pinned, file.layout() == null ? watch : null, options, sink);
      } catch (UnreadableException e) {
        throw watch.explain(e);
      }
      watch.requireSameContent();
      return read;
    } catch (UnreadableException e) {
      sink.discardSince(mark);
      sink.skip(e.toSkip(new Origin(file.source(), file.source()), 0));
      return new SliceRead(false, 0, null);
    } finally {
      lines.shrink();
    }
  }

  /** {@code watch} is null for an upload or a table's file, which needs no checkpoint. */
  private SliceRead readSource(
      FileSlice slice,
      InputFileReader pinned,
      @Nullable SliceWatch watch,
      ReadOptions options,
      DocumentSink sink)
      throws IOException {
    InputFile file = slice.file();
    SourceFile source = SourceFile.of(pinned, options, head);
    Slices slices = source.slices();
    if (slices == null && (slice.length() < file.length() || file.resume() != null)) {
      throw UnreadableException.changed(); // It had slices when the job was planned.
    }
    FormatReader reader = source.format().reader();
    FileBytes bytes = slices == null ? streamOf(reader.bytesOf(source), sink) : source.start();
    ReadContext context = contextOf(file, bytes, options, sink);
    sink.readAs(source.format().label());
    SliceRead read;
    if (watch != null && reader instanceof Decompressor packed) {
      Decompressor.Summed summed = packed.readAndSum(source.file(), bytes, context);
      read = new SliceRead(true, summed.lines(), summed.content());
    } else {
      Slices.Reach reach =
          slices == null
              ? Slices.Reach.of(reader.read(source.file(), bytes, context))
              : slices.read(slice, context);
      read =
          new SliceRead(
              true, reach.lines(), watch == null ? null : watch.part(resumeOf(source, reach)));
    }
    if (slice.opensReading()) {
      context.wanted().skipRemaining(file.source(), sink);
    }
    return read;
  }

  private static Checkpoint.@Nullable Resume resumeOf(SourceFile source, Slices.Reach reach)
      throws UnreadableException {
    Checkpoint.Resume earlier = source.bytes().file().resume();
    Checkpoint.Resume next = reach.resume();
    if (earlier != null && next != null && earlier.reading() != next.reading()) {
      throw UnreadableException.changed(); // It was read the same way when the job was planned.
    }
    return source.mustBeReadFromTop() ? null : next;
  }

  private FileBytes streamOf(InputStream stored, DocumentSink sink) throws IOException {
    return FileBytes.of(ReadContext.counted(stored, sink), buffer);
  }

  private ReadContext contextOf(
      InputFile file, FileBytes bytes, ReadOptions options, DocumentSink sink) {
    var wanted = new WantedEntries(file.only().contains(file.source()) ? Set.of() : file.only());
    var expansion = new ExpansionLimit(bytes, file.length(), limits);
    return new ReadContext(
        options,
        sink,
        wanted,
        file.partlyRead(),
        expansion,
        limits,
        scratch,
        text,
        lines,
        extractor,
        file.layout());
  }

  private void readInline(InputFileReader stored, ReadOptions options, DocumentSink sink)
      throws IOException {
    InputFile file = stored.file();
    FileBytes bytes = streamOf(stored.range(0, file.length()), sink);
    ReadContext context = contextOf(file, bytes, options, sink);
    InlineDocument.readAll(
        bytes,
        document -> {
          if (file.only().isEmpty() || file.only().contains(document.id())) {
            readInline(document, context);
          }
        });
  }

  private static void readInline(InlineDocument document, ReadContext context) throws IOException {
    UnpackedFile file = UnpackedFile.source(document.id(), true);
    Unit unit = context.options().unit();
    TextFormatReader reader =
        unit == Unit.LINE
            ? TextReaders.LINES
            : unit == Unit.EVENT ? LogReader.EVENTS : TextReaders::whole;
    int mark = context.sink().mark();
    try {
      Ids.check(document.id());
      InputStream bytes = BOMInputStream.builder().setInputStream(document.text()).get();
      reader.read(file, bytes, Encoding.STRICT_UTF_8, context);
    } catch (UnreadableException e) {
      context.sink().discardSince(mark);
      context.sink().skip(e.toSkip(file.origin(), 0));
    }
  }

  @Override
  public void close() throws IOException {
    extractor.close();
    opener.close();
  }

  /** {@code a.log} for {@code a.log.gz}. A name that shows no compression stays as it is. */
  public static String uncompressedName(String name) {
    return UnpackedFile.source(name, true).decompressed().name();
  }

  /**
   * Whether a file's name or the request says that it holds records, which may take their ids from
   * a field. It does not look at the content, which may show records too.
   */
  public static boolean isNamedAsRecords(String name, ReadOptions options) {
    int lastButOneDot = name.lastIndexOf('.', name.lastIndexOf('.') - 1);
    int from = lastButOneDot >= 0 ? lastButOneDot : name.lastIndexOf('.');
    return options.asksForRecords()
        || (options.unit() == null && from >= 0 && RECORDS_ENDING.matcher(name).find(from));
  }
}
