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
import io.termdex.source.fs.FileSlice;
import io.termdex.source.fs.InputFile;
import io.termdex.source.fs.InputFileReader;
import io.termdex.source.fs.LocalOpener;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Lines;
import io.termdex.source.text.Utf8Text;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.hadoop.conf.Configuration;

/**
 * Turns input files into documents. A map task uses one reader for all of its files, on one thread.
 */
public final class DocumentReader implements Closeable {
  private static final Pattern RECORDS_ENDING =
      Pattern.compile("(?i)\\.(jsonl|ndjson|trec)(\\.\\w+)?\\z");

  /** The Hadoop setting that names a local folder which all tasks of this process share. */
  public static final String PROCESS_SCRATCH = "termdex.scratch";

  private final Configuration conf;
  private final ReadLimits limits;
  private final Path scratch;
  private final Extractor extractor;
  private final Utf8Text text = new Utf8Text();
  private final Lines lines = new Lines();
  private final LocalOpener opener = new LocalOpener();

  /** Larger than the head, so that most files take one call to read. */
  private final byte[] buffer = new byte[4 * FileBytes.HEAD_BYTES];

  private final byte[] head = new byte[FileBytes.HEAD_BYTES];

  /** {@code scratch} is a local folder for this task alone. The caller removes it. */
  public DocumentReader(Configuration conf, ReadLimits limits, Path scratch) {
    this.conf = conf;
    this.limits = limits;
    this.scratch = scratch;
    String shared = conf.getRaw(PROCESS_SCRATCH);
    this.extractor = new Extractor(limits, scratch, shared == null ? scratch : Path.of(shared));
  }

  /** Whether mappers may share the file in slices. */
  public static boolean isCuttable(InputFile file, ReadOptions options, Configuration conf)
      throws IOException {
    if (file.kind() == InputFile.Kind.INLINE) {
      return false;
    }
    try (var opener = new LocalOpener();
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
      long lineCount;
      try {
        lineCount = read(slice, pinned, options, sink).lines();
      } catch (UnreadableException e) {
        pinned.requireUnchanged(); // If the file changed meanwhile, that is the real cause.
        throw e;
      }
      pinned.requireUnchanged();
      return new SliceRead(true, lineCount);
    } catch (UnreadableException e) {
      sink.discardSince(mark);
      sink.skip(e.toSkip(new Origin(file.source(), file.source()), 0));
      return new SliceRead(false, 0);
    } finally {
      lines.shrink();
    }
  }

  private Slices.Reach read(
      FileSlice slice, InputFileReader pinned, ReadOptions options, DocumentSink sink)
      throws IOException {
    InputFile file = slice.file();
    if (file.kind() == InputFile.Kind.INLINE) {
      FileBytes bytes = streamOf(pinned, sink);
      ReadContext context = contextOf(file, bytes, options, sink);
      InlineDocument.readAll(
          bytes,
          document -> {
            if (file.only().isEmpty() || file.only().contains(document.id())) {
              readInline(document, context);
            }
          });
      return Slices.Reach.of(0);
    }
    Ids.check(file.source());
    SourceFile source = SourceFile.of(pinned, options, head);
    Slices slices = source.slices();
    if (slices == null && slice.length() < file.length()) {
      throw UnreadableException.changed(); // It had slices when the job was planned.
    }
    FileBytes bytes = slices == null ? streamOf(pinned, sink) : source.start();
    ReadContext context = contextOf(file, bytes, options, sink);
    sink.readAs(source.format().label());
    Slices.Reach reach =
        slices == null
            ? Slices.Reach.of(source.format().reader().read(source.file(), bytes, context))
            : slices.read(slice, context);
    if (slice.opensReading()) {
      context.wanted().skipRemaining(file.source(), sink);
    }
    return reach;
  }

  private FileBytes streamOf(InputFileReader pinned, DocumentSink sink) throws IOException {
    return FileBytes.of(ReadContext.counted(pinned.range(0, pinned.file().length()), sink), buffer);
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
        extractor);
  }

  private static void readInline(InlineDocument document, ReadContext context) throws IOException {
    UnpackedFile file = UnpackedFile.source(document.id(), true);
    Unit unit = context.options().unit();
    TextReader reader =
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

  /**
   * Whether a file's name or the request says that it holds records, which may take their own ids.
   * Its content may say so too. The rows of tables take theirs only if the request names the field.
   */
  public static boolean isNamedAsRecords(String name, ReadOptions options) {
    int lastButOneDot = name.lastIndexOf('.', name.lastIndexOf('.') - 1);
    int from = lastButOneDot >= 0 ? lastButOneDot : name.lastIndexOf('.');
    return options.asksForRecords()
        || (options.unit() == null && from >= 0 && RECORDS_ENDING.matcher(name).find(from));
  }
}
