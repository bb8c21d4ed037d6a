package io.termdex.source.crawl;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.BulkInputStream;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.stream.ScratchCopy;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.netpreserve.jwarc.HttpResponse;
import org.netpreserve.jwarc.LengthedBody;
import org.netpreserve.jwarc.MediaType;
import org.netpreserve.jwarc.Message;
import org.netpreserve.jwarc.WarcRecord;

/** Steps through the pages of a WARC or WET file. A page in segments is joined on local disk. */
public final class WarcPages implements Closeable {
  private static final Set<String> PAGES = Set.of("response", "resource", "conversion");
  private static final Set<String> ABOUT_CRAWL =
      Set.of("warcinfo", "request", "metadata", "revisit");

  /** Crawlers store their own logs and settings as resources with such addresses. */
  private static final Pattern CRAWLERS_OWN = Pattern.compile("metadata:|urn:pageinfo:");

  private static final int HTTP_BUFFER_BYTES = 8192;

  private final FileBytes file;
  private final Path scratch;
  private final WarcRecords records;

  /** The page's first record, or null if the record is too broken to tell what it is. */
  private @Nullable WarcRecord first;

  private @Nullable ScratchCopy joined;
  private InputStream joinedBytes = InputStream.nullInputStream();
  private boolean isTruncated;
  private boolean lacksSegments;

  /** Whether the search for a segment has already come upon the next page. */
  private boolean isAhead;

  public WarcPages(FileBytes file, Path scratch) {
    this.file = file;
    this.scratch = scratch;
    this.records = new WarcRecords(file);
  }

  /** Moves to the next page, or to a record that may be one. Returns false after the last. */
  public boolean next() throws IOException {
    close();
    if (!isAhead && !nextOfContent()) {
      return false;
    }
    isAhead = false;
    lacksSegments = false;
    first = records.current();
    if (first != null) {
      isTruncated = isTruncated(first);
      if (PAGES.contains(typeOf(first)) && segmentOf(first) == 1) {
        joined = ScratchCopy.of(new Segments(first), scratch);
        joinedBytes = joined.open();
      }
    }
    return true;
  }

  private boolean nextOfContent() throws IOException {
    while (records.next()) {
      WarcRecord record = records.current();
      if (record == null || !isAboutCrawl(record)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAboutCrawl(WarcRecord record) {
    return ABOUT_CRAWL.contains(typeOf(record))
        || (Set.of("resource", "continuation").contains(typeOf(record))
            && CRAWLERS_OWN.matcher(header(record, "WARC-Target-URI")).lookingAt());
  }

  /** Opens the current page, or throws the reason why this record cannot be read. */
  public CrawledPage page() throws IOException {
    WarcRecord record = first;
    if (record == null) {
      throw records.fault();
    }
    requirePage(typeOf(record));
    long size = joined == null ? record.body().size() : Files.size(joined.path());
    var block = new HeaderLimit(joined == null ? record.body().stream() : joinedBytes);
    try {
      boolean isHttp =
          typeOf(record).equals("response") && record.contentType().base().equals(MediaType.HTTP);
      Message content = isHttp ? block.during(() -> parseHttp(block, size)) : record;
      return new CrawledPage(
          header(record, "WARC-Target-URI"),
          content.contentType(),
          content.headers().all("Content-Encoding"),
          isTruncated || lacksSegments,
          CloseShieldInputStream.wrap(isHttp ? content.body().stream() : block));
    } catch (IOException | RuntimeException e) {
      throw records.broken(e);
    }
  }

  private static void requirePage(String type) throws UnreadableException {
    if (type.equals("continuation")) {
      throw segmented("The record continues a page whose earlier part is not right before it");
    }
    if (!PAGES.contains(type)) {
      throw new UnreadableException(
          "unsupported_format",
          "The record's WARC-Type is '%s'. Only a response, a resource or a conversion is a page."
              .formatted(StringUtils.abbreviate(type, 80)));
    }
  }

  private static HttpResponse parseHttp(InputStream block, long size) throws IOException {
    ByteBuffer empty = ByteBuffer.allocate(HTTP_BUFFER_BYTES).flip();
    return HttpResponse.parse(LengthedBody.create(Channels.newChannel(block), empty, size));
  }

  /** The skip to list if a later segment of the current page is missing, or else null. */
  public @Nullable UnreadableException missingEnd() {
    return lacksSegments
        ? segmented("Only the page's start is indexed, since its next segment does not follow it")
        : null;
  }

  private static UnreadableException segmented(String what) {
    return new UnreadableException(
        "missing_segment", what + ". Join the crawl's files in their order, as with cat.");
  }

  /** Reads to the end of the current page, and throws if the file ends before it does. */
  public void requireWhole() throws IOException {
    if (!isAhead) {
      records.requireWhole();
    }
  }

  @Override
  public void close() throws IOException {
    if (joined != null) {
      try (ScratchCopy unused = joined) {
        joined = null;
        joinedBytes.close();
      }
    }
  }

  private static String typeOf(WarcRecord record) {
    return header(record, "WARC-Type").toLowerCase(Locale.ROOT);
  }

  private static long segmentOf(WarcRecord record) {
    return NumberUtils.toLong(header(record, "WARC-Segment-Number"));
  }

  private static boolean isTruncated(WarcRecord record) {
    return !header(record, "WARC-Truncated").isEmpty();
  }

  /** Returns "" if there is none. Writers differ in whether they put an address in brackets. */
  private static String header(WarcRecord record, String name) {
    String value = record.headers().first(name).orElse("");
    return value.startsWith("<") && value.endsWith(">")
        ? value.substring(1, value.length() - 1)
        : value;
  }

  /** The blocks of a record and of the continuations that follow it. */
  private final class Segments extends BulkInputStream {
    private final String originId;
    private WarcRecord segment;
    private InputStream block;

    Segments(WarcRecord origin) throws IOException {
      originId = header(origin, "WARC-Record-ID");
      segment = origin;
      block = origin.body().stream();
    }

    @Override
    protected int readSome(byte[] target, int offset, int length) throws IOException {
      int count;
      do {
        count = file.unpack(() -> block.read(target, offset, length));
      } while (count < 0 && nextSegment());
      return count;
    }

    private boolean nextSegment() throws IOException {
      isTruncated |= isTruncated(segment);
      if (lacksSegments || !header(segment, "WARC-Segment-Total-Length").isEmpty()) {
        return false;
      }
      boolean hasMore = nextOfContent();
      WarcRecord next = hasMore ? records.current() : null;
      if (next == null
          || !header(next, "WARC-Segment-Origin-ID").equals(originId)
          || segmentOf(next) != segmentOf(segment) + 1) {
        isAhead = hasMore;
        lacksSegments = true;
        return false;
      }
      segment = next;
      block = next.body().stream();
      return true;
    }
  }
}
