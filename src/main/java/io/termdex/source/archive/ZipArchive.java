package io.termdex.source.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.UnreadableException;
import io.termdex.source.stream.FileBytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.zip.UnicodePathExtraField;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.input.ChecksumInputStream;
import org.jspecify.annotations.Nullable;

/**
 * A zip archive. It is read through the directory at its end, because only that shows whether the
 * archive is whole.
 */
public final class ZipArchive implements Archive {
  /**
   * A name that is not Unicode may decode to one that another entry has, and then gets a tilde.
   * Past this many tildes it gets a number, so that names stay short.
   */
  private static final int MAX_TILDES = 8;

  private final FileBytes content;
  private final ZipFile zip;
  private final List<ZipArchiveEntry> entries;
  private final List<EntryName> names = new ArrayList<>();
  private int next;

  public ZipArchive(
      FileBytes content, ZipChannel copy, IOFunction<byte[], @Nullable Charset> charsetOfNames)
      throws IOException {
    this.content = content;
    this.zip =
        content.unpack(
            ZipFile.builder()
                .setSeekableByteChannel(copy)
                .setCharset(ISO_8859_1)
                .setIgnoreLocalFileHeader(true));
    this.entries = Collections.list(zip.getEntries());
    copy.directoryIsRead(entries.size());
    decodeNames(charsetOfNames);
  }

  /**
   * Names that are not marked as UTF-8 are read as UTF-8 only if all of them are valid, since a
   * short GBK name can be valid by chance.
   */
  private void decodeNames(IOFunction<byte[], @Nullable Charset> charsetOfNames)
      throws IOException {
    var unflagged = new ByteArrayOutputStream();
    Set<String> taken = new HashSet<>();
    for (ZipArchiveEntry entry : entries) {
      String name = unicodeName(entry);
      if (name == null) {
        unflagged.write(entry.getRawName());
        unflagged.write('\n');
      } else {
        taken.add(EntryName.unicode(name).stored());
      }
    }
    boolean utf8 = EntryName.decode(unflagged.toByteArray(), UTF_8) != null;
    Charset charset = utf8 ? UTF_8 : charsetOfNames.apply(unflagged.toByteArray());
    for (ZipArchiveEntry entry : entries) {
      String name = unicodeName(entry);
      if (name == null && utf8) {
        name = new String(entry.getRawName(), UTF_8);
      }
      names.add(
          name == null
              ? apartFrom(taken, EntryName.legacy(entry.getRawName(), charset))
              : EntryName.unicode(withSlashes(name)));
    }
  }

  private EntryName apartFrom(Set<String> taken, EntryName name) {
    String stored = name.stored();
    for (int clashes = 0; !taken.add(stored); clashes++) {
      stored += clashes < MAX_TILDES ? "~" : "~" + names.size();
    }
    String decoded = name.decoded() == null ? null : withSlashes(name.decoded());
    return new EntryName(stored, decoded == null || taken.add(decoded) ? decoded : stored, true);
  }

  /** Older Windows tools separate folders with backslashes. */
  private static String withSlashes(String name) {
    return name.contains("/") ? name : name.replace('\\', '/');
  }

  /** The name, if it is ASCII or the archive says that it is UTF-8. */
  private static @Nullable String unicodeName(ZipArchiveEntry entry) {
    byte[] raw = entry.getRawName();
    if (entry.getExtraField(UnicodePathExtraField.UPATH_ID) instanceof UnicodePathExtraField path) {
      var checksum = new CRC32();
      checksum.update(raw);
      if (checksum.getValue() == path.getNameCRC32()) {
        return EntryName.decode(path.getUnicodeName(), UTF_8);
      }
    }
    String name = EntryName.decode(raw, UTF_8);
    boolean ascii = name != null && name.length() == raw.length;
    return ascii || entry.getGeneralPurposeBit().usesUTF8ForNames() ? name : null;
  }

  @Override
  public @Nullable Entry next() {
    while (next < entries.size()) {
      ZipArchiveEntry entry = entries.get(next);
      EntryName name = names.get(next++);
      if (!(entry.isDirectory() && entry.getSize() == 0)) {
        return new Entry(name, () -> open(entry));
      }
    }
    return null;
  }

  private InputStream open(ZipArchiveEntry entry) throws IOException {
    if (entry.isUnixSymlink()) {
      throw UnreadableException.link();
    }
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      throw new UnreadableException(
          "locked", "The entry is locked with a password. Add a zip that has none.");
    }
    if (!zip.canReadEntryData(entry) || entry.getMethod() == ZipMethod.XZ.getCode()) {
      throw new UnreadableException(
          "unsupported_format",
          "The entry is compressed by zip method " + entry.getMethod() + ". Zip it with Deflate.");
    }
    return ChecksumInputStream.builder()
        .setInputStream(content.unpack(() -> zip.getInputStream(entry)))
        .setChecksum(new CRC32())
        .setExpectedChecksumValue(entry.getCrc())
        .get();
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
