package io.termdex.source;

import io.termdex.source.archive.Archive;
import io.termdex.source.archive.Compression;
import io.termdex.source.archive.EntryName;
import io.termdex.source.archive.TarArchive;
import io.termdex.source.archive.ZipArchive;
import io.termdex.source.archive.ZipChannel;
import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Ids;
import io.termdex.source.document.ReadLimits;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.Bookkeeping;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.stream.ScratchCopy;
import io.termdex.source.text.Encoding;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * The readers for archives, and for files that only look packed. They pass each file inside back to
 * the table of {@link Format}s.
 */
final class Unpacker {
  private Unpacker() {}

  /** Reads a file that is named as compressed but is not, as happens when a browser saves one. */
  static long alreadyDecompressed(UnpackedFile file, FileBytes bytes, ReadContext context)
      throws IOException {
    checkDepth(file, context.limits());
    if (Compression.isCutShort(bytes)) {
      throw UnreadableException.damaged("it ends too early");
    }
    return Format.read(file.decompressed(), bytes, context);
  }

  /** Reads what follows the NULs that a log starts with once it was truncated under its writer. */
  static long afterPadding(UnpackedFile file, FileBytes bytes, ReadContext context)
      throws IOException {
    if (!bytes.skipNuls()) {
      throw new UnreadableException("binary", "The file holds nothing but NUL bytes.");
    }
    return Format.read(file, bytes, context);
  }

  static long tar(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    checkDepth(file, context.limits());
    try (Archive tar = new TarArchive(bytes, names -> charsetOf(names, context))) {
      readEntries(tar, file, bytes, context);
    }
    return 0;
  }

  static long zip(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    checkDepth(file, context.limits());
    try (ScratchCopy copy = ScratchCopy.of(bytes, context.scratch());
        var channel = new ZipChannel(bytes, copy);
        Archive zip = new ZipArchive(bytes, channel, names -> charsetOf(names, context))) {
      readEntries(zip, file, bytes, context);
    }
    return 0;
  }

  static void checkDepth(UnpackedFile file, ReadLimits limits) throws UnreadableException {
    if (file.depth() >= limits.archiveDepth()) {
      throw UnreadableException.pastLimit(
          "nested_too_deep",
          "Archives and compressed files are nested more than " + limits.archiveDepth() + " deep",
          "archive-depth");
    }
  }

  private static void readEntries(
      Archive archive, UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    WantedEntries wanted = context.wanted();
    DocumentSink sink = context.sink();
    for (Archive.Entry entry = archive.next(); entry != null; entry = archive.next()) {
      EntryName name = entry.name();
      String id = file.origin().idOfEntry(name.shown());
      boolean whole =
          file.wantedWhole()
              || wanted.remove(id)
              || wanted.remove(file.origin().idOfEntry(name.stored()));
      if (Bookkeeping.isInPath(name.shown()) || (!whole && !wanted.anyInside(id))) {
        continue;
      }
      UnpackedFile inner = file.entry(name, whole);
      int mark = sink.mark();
      try (InputStream unpacked = entry.bytes().get()) {
        if (name.decoded() == null) {
          throw Encoding.undecodable("The entry's name", StandardCharsets.UTF_8);
        }
        Ids.check(id);
        Format.read(
            inner, bytes.inner(context.expansion().metered(unpacked, file.layer())), context);
      } catch (UnreadableException e) {
        bytes.rethrowFailure(); // The whole archive may be at fault, not just this entry.
        wanted.removeInside(id);
        sink.discardSince(mark);
        sink.skip(e.toSkip(inner.origin(), 0));
      } finally {
        context.lines().shrink();
      }
    }
  }

  private static @Nullable Charset charsetOf(byte[] names, ReadContext context) throws IOException {
    return context.options().detectsCharset()
        ? context.extractor().detectCharset(new ByteArrayInputStream(names))
        : context.options().statedCharset();
  }
}
