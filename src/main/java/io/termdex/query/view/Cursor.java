package io.termdex.query.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.RefusedException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import java.util.zip.CRC32C;
import org.apache.lucene.store.ByteBuffersDataInput;
import org.apache.lucene.store.ByteBuffersDataOutput;

/**
 * What a client sends to get the next page: the generations that the first page read, the moment
 * that it took for {@code now}, and a bookmark in the list.
 *
 * <p>The encoded cursor starts with a checksum of its own bytes and of the query. So a cursor that
 * is damaged, or that belongs to another query, is refused.
 */
record Cursor(List<Generation> generations, Instant now, Bookmark bookmark) {
  /**
   * One generation of one index.
   *
   * @param index half of the index's UUID, which tells it from the others and keeps a cursor short
   */
  record Generation(long index, long number) {
    static long idOf(UUID index) {
      return index.getLeastSignificantBits();
    }
  }

  String encode(List<?> query) throws IOException {
    var out = new ByteBuffersDataOutput();
    out.writeInt(0);
    out.writeVInt(generations.size());
    for (Generation generation : generations) {
      out.writeLong(generation.index);
      out.writeVLong(generation.number);
    }
    out.writeZLong(now.toEpochMilli());
    out.writeZLong(bookmark.key());
    out.writeVLong(bookmark.address());
    out.writeVLong(bookmark.totals().documents());
    out.writeVLong(bookmark.totals().occurrences());
    out.writeString(bookmark.term());
    byte[] bytes = out.toArrayCopy();
    ByteBuffer.wrap(bytes).putInt(checksum(bytes, query));
    return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
  }

  static Cursor decode(String text, List<?> query) {
    try {
      byte[] bytes = Base64.getUrlDecoder().decode(text);
      ByteBuffer rest = ByteBuffer.wrap(bytes);
      if (rest.getInt() != checksum(bytes, query)) {
        throw invalid();
      }
      var in = new ByteBuffersDataInput(List.of(rest.slice().order(ByteOrder.LITTLE_ENDIAN)));
      List<Generation> generations = new ArrayList<>();
      for (int left = in.readVInt(); left > 0; left--) {
        generations.add(new Generation(in.readLong(), in.readVLong()));
      }
      Instant now = Instant.ofEpochMilli(in.readZLong());
      long key = in.readZLong();
      long address = in.readVLong();
      Counts totals = new Counts(in.readVLong(), in.readVLong());
      // The length is not trusted, so that a made-up cursor cannot ask for a huge array.
      byte[] term = new byte[Math.min(in.readVInt(), bytes.length)];
      in.readBytes(term, 0, term.length);
      return new Cursor(
          generations, now, new Bookmark(key, address, new String(term, UTF_8), totals));
    } catch (IOException | RuntimeException e) {
      throw invalid();
    }
  }

  private static int checksum(byte[] cursor, List<?> query) {
    CRC32C checksum = new CRC32C();
    checksum.update(cursor, Integer.BYTES, cursor.length - Integer.BYTES);
    for (Object part : query) {
      checksum.update(part.toString().getBytes(UTF_8));
      checksum.update(0);
    }
    return (int) checksum.getValue();
  }

  static RefusedException invalid() {
    return RefusedException.invalid(
        "invalid_cursor",
        "The cursor is damaged or belongs to another query. Send `next` as you received it, with"
            + " the parameters of the first page.");
  }
}
