package io.termdex.source;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import io.termdex.source.lake.TableFormat;
import io.termdex.source.record.SharedText;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Lines;
import io.termdex.source.text.Utf8Text;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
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

  /** {@code scratch} is a local folder for this task alone. The caller removes it. */
  public DocumentReader(Configuration conf, ReadLimits limits, Path scratch) {
    this.conf = conf;
    this.limits = limits;
    this.scratch = scratch;
    String shared = conf.getRaw(PROCESS_SCRATCH);
    this.extractor = new Extractor(limits, scratch, shared == null ? scratch : Path.of(shared));
  }

  /**
   * Whether mappers may share the file in slices: it must be Parquet, ORC, Avro or a SequenceFile,
   * or UTF-8 that is CSV or has one document on each line.
   */
  public static boolean isCuttable(InputFile file, ReadOptions options, Configuration conf)
      throws IOException {
    Charset stated = options.statedCharset();
    // A given year is that of the first line, and only the lines between tell that of a later one.
    if (file.kind() == InputFile.Kind.INLINE || options.conventions().year() != null) {
      return false;
    }
    try (var opener = new LocalOpener();
        var pinned = new InputFileReader(file, conf, opener)) {
      FileBytes content = startOf(file, pinned);
      if (TableFormat.of(content) != null) {
        return true;
      }
      BlockReader blocks = Format.blockReader(file, content, options);
      if (blocks != null) {
        blocks.layoutOf(content); // This throws if the header is damaged.
        return true;
      }
      if (options.detectsCharset() || (stated != null && !stated.equals(UTF_8))) {
        return false;
      }
      UnpackedFile source = UnpackedFile.source(file.source(), true);
      Encoding encoding =
          Encoding.stated(content, Format.isMarkup(source, content, options), stated);
      Encoding.STRICT_UTF_8.refuseBinary(content);
      if (encoding != null && !encoding.charset().equals(UTF_8)) {
        return false;
      }
      Format format = Format.of(source, content, options);
      // A stated charset mends broken bytes, so that places in the text are not those in the file.
      return format.isCuttable()
          || (stated == null
              && format.usualDelimiter(source, textOf(file, pinned, content), options) != null);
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
        FileBytes bytes = FileBytes.of(reported(pinned.bytesOf(slice), sink), buffer);
        lineCount = read(slice, pinned, bytes, options, sink);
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

  private static FileBytes startOf(InputFile file, InputFileReader pinned) throws IOException {
    return FileBytes.of(pinned.range(0, file.length()), new byte[FileBytes.HEAD_BYTES]);
  }

  private static SharedText textOf(InputFile file, InputFileReader pinned, FileBytes start) {
    Encoding marked = Encoding.stated(start, false, null);
    return new SharedText(pinned, marked == null ? 0 : marked.markBytes(), file.length());
  }

  private static InputStream reported(InputStream bytes, DocumentSink sink) {
    return new ProxyInputStream(bytes) {
      @Override
      protected void afterRead(int count) {
        sink.advance(Math.max(count, 0));
      }
    };
  }

  private long read(
      FileSlice slice,
      InputFileReader pinned,
      FileBytes bytes,
      ReadOptions options,
      DocumentSink sink)
      throws IOException {
    InputFile file = slice.file();
    boolean whole = file.only().isEmpty() || file.only().contains(file.source());
    var wanted = new WantedEntries(whole ? Set.of() : file.only());
    var expansion = new ExpansionLimit(bytes, file.length(), limits);
    var context =
        new ReadContext(options, sink, wanted, expansion, limits, scratch, text, lines, extractor);
    if (file.kind() == InputFile.Kind.INLINE) {
      InlineDocument.readAll(
          bytes,
          document -> {
            if (file.only().isEmpty() || file.only().contains(document.id())) {
              readInline(document, context);
            }
          });
      return 0;
    }
    Ids.check(file.source());
    boolean isCut = slice.length() < file.length();
    FileBytes start = isCut ? startOf(file, pinned) : bytes;
    TableFormat table = TableFormat.of(start);
    if (table != null) {
      return TableReaders.inPlace(table, slice, pinned, start, context);
    }
    BlockReader blocks = isCut ? Format.blockReader(file, start, options) : null;
    if (blocks != null) {
      InputStream part = reported(blocks.layoutOf(start).bytesOf(slice, pinned), sink);
      return blocks.read(
          UnpackedFile.source(file.source(), true), FileBytes.of(part, buffer), context);
    }
    if (isCut) {
      UnpackedFile source = UnpackedFile.source(file.source(), true);
      SharedText shared = textOf(file, pinned, start);
      Character delimiter =
          Format.of(source, start, options).usualDelimiter(source, shared, options);
      return delimiter == null
          ? readCut(slice, bytes, context)
          : RecordReaders.csv(delimiter, source, context)
              .readSlice(shared, slice, lines, limits, own -> reported(own, sink));
    }
    long lineCount = Format.read(UnpackedFile.source(file.source(), whole), bytes, context);
    wanted.skipRemaining(file.source(), sink);
    return lineCount;
  }

  /** Reads part of a file. {@link #isCuttable} has already found it to be lines of UTF-8. */
  private static long readCut(FileSlice slice, FileBytes bytes, ReadContext context)
      throws IOException {
    Charset stated = context.options().statedCharset();
    Encoding marked = slice.start() == 0 ? Encoding.stated(bytes, false, stated) : null;
    Encoding encoding = Objects.requireNonNullElse(marked, new Encoding(UTF_8, 0, stated != null));
    TextReader reader =
        context.options().unit() == Unit.LINE ? TextReaders::lines : RecordReaders::jsonLines;
    return reader.read(UnpackedFile.source(slice.file().source(), true), bytes, encoding, context);
  }

  private static void readInline(InlineDocument document, ReadContext context) throws IOException {
    UnpackedFile file = UnpackedFile.source(document.id(), true);
    TextReader reader =
        context.options().unit() == Unit.LINE ? TextReaders::lines : TextReaders::whole;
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
