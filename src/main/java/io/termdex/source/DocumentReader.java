package io.termdex.source;

import io.termdex.source.ReadOptions.Unit;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import tools.jackson.databind.json.JsonMapper;

/** Turns files into documents. One serves a whole map task, on one thread. */
public final class DocumentReader implements Closeable {
  private final Configuration conf;
  private final LocalOpener opener = new LocalOpener();
  private final byte[] buffer = new byte[1 << 16];
  private final Utf8Text text = new Utf8Text();
  private final Lines lines;

  public DocumentReader(Configuration conf, ReadLimits limits, Path scratch) {
    this.conf = conf;
    this.lines = new Lines(limits.lineBytes());
  }

  public static boolean isCuttable(InputFile file, ReadOptions options, Configuration conf)
      throws IOException {
    if (file.kind() == InputFile.Kind.INLINE
        || options.unit() != Unit.LINE
        || options.charset() != null) {
      return false;
    }
    try (var opener = new LocalOpener();
        var pinned = new PinnedFile(file, conf, opener)) {
      return Content.of(pinned.range(0, file.length()), new byte[Content.HEAD_BYTES])
              .headAsLatin1()
              .indexOf(0)
          < 0;
    } catch (UnreadableException e) {
      return false;
    }
  }

  public SliceRead read(FileSlice slice, ReadOptions options, DocumentSink sink)
      throws IOException {
    InputFile file = slice.file();
    Origin origin = new Origin(file.source(), file.source());
    int mark = sink.mark();
    try (var pinned = new PinnedFile(file, conf, opener)) {
      Content content = Content.of(pinned.bytesOf(slice), buffer);
      if (file.kind() == InputFile.Kind.INLINE) {
        var documents =
            JsonMapper.shared().readerFor(InlineDocument.class).<InlineDocument>readValues(content);
        while (documents.hasNext()) {
          InlineDocument document = documents.next();
          readText(
              new Origin(document.id(), document.id()),
              new ByteArrayInputStream(document.text().getBytes(StandardCharsets.UTF_8)),
              Encoding.STRICT_UTF_8,
              options,
              sink);
        }
        return new SliceRead(true, 0);
      }
      Ids.check(file.source());
      Encoding encoding = Encoding.STRICT_UTF_8;
      if (slice.start() == 0) {
        encoding =
            Objects.requireNonNullElse(
                Encoding.stated(content, false, options.statedCharset()), encoding);
        encoding.refuseBinary(content);
      }
      long count = readText(origin, content, encoding, options, sink);
      pinned.requireUnchanged();
      return new SliceRead(true, count);
    } catch (UnreadableException e) {
      sink.discardSince(mark);
      sink.skip(e.toSkip(origin, 0));
      return new SliceRead(false, 0);
    }
  }

  private long readText(
      Origin origin, InputStream bytes, Encoding encoding, ReadOptions options, DocumentSink sink)
      throws IOException {
    if (options.unit() != Unit.LINE) {
      sink.file(origin, text.whole(bytes, encoding));
      return 0;
    }
    lines.over(text.unchecked(bytes, encoding), encoding.charset());
    while (lines.next()) {
      UnreadableException fault = lines.fault();
      if (fault == null) {
        sink.line(origin, lines.number(), lines.bytes(), lines.from(), lines.to());
      } else {
        sink.skip(fault.toSkip(origin, lines.number()));
      }
    }
    return lines.number();
  }

  @Override
  public void close() throws IOException {
    opener.close();
  }
}
