package io.termdex.source.crawl;

import io.termdex.memory.Allowance;
import io.termdex.memory.MemoryBudget;
import io.termdex.source.archive.Compression;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.io.IOUtils;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;
import org.netpreserve.jwarc.MediaType;

/**
 * What a crawler fetched from one address.
 *
 * @param encodings the values of the Content-Encoding headers
 * @param body the content, with its chunks joined but still compressed
 */
public record CrawledPage(
    @Nullable String url, MediaType type, List<String> encodings, InputStream body) {
  private static final int MAX_ENCODINGS = 3;

  /** The largest window of Brotli. The library does not tell which one a stream has. */
  private static final long BROTLI_WINDOW_BYTES = 16L << 20;

  /** The media type without its parameters, such as {@code text/html}. */
  public String typeName() {
    return (type.type() + "/" + type.subtype()).toLowerCase(Locale.ROOT);
  }

  /** The charset that the page's header names, unless the JDK does not know it. */
  public @Nullable Charset charset() {
    try {
      return Encoding.asBrowsersRead(type.parameters().getOrDefault("charset", "").strip());
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /** Undoes the encodings, the last one first. {@code file} is the crawl that holds the page. */
  public InputStream decoded(FileBytes file) throws IOException {
    String[] names = String.join(",", encodings).toLowerCase(Locale.ROOT).split(",", -1);
    if (names.length > MAX_ENCODINGS) {
      throw UnreadableException.brokenRecord(
          "The page has more than " + MAX_ENCODINGS + " content encodings.");
    }
    InputStream content = body;
    for (int i = names.length - 1; i >= 0; i--) {
      try {
        content = undo(names[i].strip(), content, file);
      } catch (IOException | RuntimeException e) {
        IOUtils.closeQuietly(content); // A decompressor holds memory until it is closed.
        throw e;
      }
    }
    return content;
  }

  private static InputStream undo(String name, InputStream opened, FileBytes file)
      throws IOException {
    FileBytes encoded = file.inner(opened);
    if (encoded.headAt(0) < 0) {
      opened.close();
      return InputStream.nullInputStream();
    }
    return new FilterInputStream(file.unpack(() -> decode(name, encoded))) {
      @Override
      public void close() throws IOException {
        try (opened) {
          super.close();
        }
      }
    };
  }

  /**
   * Some crawlers decompress a page and keep its header. Browsers ignore names that they do not
   * know.
   */
  private static InputStream decode(String encoding, FileBytes bytes) throws IOException {
    return switch (encoding) {
      case "gzip", "x-gzip" ->
          Compression.GZIP.starts(bytes) ? Compression.GZIP.open(bytes) : bytes;
      case "zstd" ->
          Compression.ZSTANDARD.starts(bytes) ? Compression.ZSTANDARD.open(bytes) : bytes;
      case "br" -> brotli(bytes);
      case "deflate" -> {
        var parameters = new DeflateParameters();
        parameters.setWithZlibHeader(Compression.DEFLATE.starts(bytes)); // Servers send both kinds.
        yield new DeflateCompressorInputStream(bytes, parameters);
      }
      default -> bytes;
    };
  }

  private static InputStream brotli(InputStream bytes) throws IOException {
    Allowance memory = MemoryBudget.forReading();
    InputStream decoded =
        new BrotliInputStream(bytes) {
          @Override
          public void close() throws IOException {
            try (memory) {
              super.close();
            }
          }
        };
    memory.drawUpTo(BROTLI_WINDOW_BYTES);
    return decoded;
  }
}
