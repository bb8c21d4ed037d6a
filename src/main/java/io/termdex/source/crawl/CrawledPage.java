package io.termdex.source.crawl;

import io.termdex.memory.Allowance;
import io.termdex.memory.MemoryBudget;
import io.termdex.source.archive.Compression;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.BulkInputStream;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.PageCharsets;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateCompressorInputStream;
import org.apache.commons.compress.compressors.deflate.DeflateParameters;
import org.apache.commons.io.IOUtils;
import org.brotli.dec.BrotliInputStream;
import org.jspecify.annotations.Nullable;
import org.netpreserve.jwarc.MediaType;

/**
 * What a crawler fetched from one address.
 *
 * @param url empty if the record names none
 * @param encodings the values of the Content-Encoding headers
 * @param isCut whether the crawl says that the content lacks its end
 * @param body the content, with its chunks joined but still compressed
 */
public record CrawledPage(
    String url, MediaType type, List<String> encodings, boolean isCut, InputStream body) {
  private static final int MAX_ENCODINGS = 3;

  /** The largest window of Brotli. The library does not tell which one a stream has. */
  private static final long BROTLI_WINDOW_BYTES = 16L << 20;

  /** The media type without its parameters, such as {@code text/html}. */
  public String typeName() {
    return (type.type() + "/" + type.subtype()).toLowerCase(Locale.ROOT);
  }

  /** The charset that the page's header names, if it is a known one. */
  public @Nullable Charset charset() throws UnreadableException {
    return PageCharsets.named(type.parameters().getOrDefault("charset", ""));
  }

  /** Undoes the encodings, the last one first. {@code file} is the crawl that holds the page. */
  public InputStream decoded(FileBytes file) throws IOException {
    String[] names = String.join(",", encodings).toLowerCase(Locale.ROOT).split(",", -1);
    if (names.length > MAX_ENCODINGS) {
      throw UnreadableException.brokenRecord(
          "The page has more than " + MAX_ENCODINGS + " content encodings.");
    }
    InputStream content = upToCut(body);
    for (int i = names.length - 1; i >= 0; i--) {
      try {
        content = upToCut(undo(names[i].strip(), content, file));
      } catch (IOException | RuntimeException e) {
        IOUtils.closeQuietly(content); // A decompressor holds memory until it is closed.
        throw e;
      }
    }
    return content;
  }

  /** In a page that was cut, chunks and compressed data end in the middle, which is no fault. */
  private InputStream upToCut(InputStream content) {
    if (!isCut) {
      return content;
    }
    return new BulkInputStream() {
      private boolean isAtCut;

      @Override
      protected int readSome(byte[] target, int offset, int length) throws IOException {
        try {
          return isAtCut ? -1 : content.read(target, offset, length);
        } catch (EOFException e) {
          isAtCut = true;
          return -1;
        }
      }

      @Override
      public void close() throws IOException {
        content.close();
      }
    };
  }

  private InputStream undo(String name, InputStream opened, FileBytes file) throws IOException {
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
  private InputStream decode(String encoding, FileBytes bytes) throws IOException {
    return switch (encoding) {
      case "gzip", "x-gzip" -> Compression.GZIP.starts(bytes) ? gzip(bytes) : bytes;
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

  /** The JDK's stream gives all that it could inflate before it reports an early end. */
  private InputStream gzip(InputStream bytes) throws IOException {
    return isCut ? new GZIPInputStream(bytes, FileBytes.HEAD_BYTES) : Compression.GZIP.open(bytes);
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
