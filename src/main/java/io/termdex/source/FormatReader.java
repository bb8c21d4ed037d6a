package io.termdex.source;

import io.termdex.source.stream.FileBytes;
import io.termdex.source.stream.ScratchCopy;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads the files of one {@link Format}. */
@FunctionalInterface
interface FormatReader {
  /**
   * Gives the file's documents to the context's sink. A reader that must seek takes a {@link
   * ScratchCopy}, and one that calls a library does so through {@link FileBytes#unpack}.
   *
   * @return the number of lines if the file's lines or records are its documents, or else 0
   * @throws UnreadableException to skip the file and discard the documents that it has given
   */
  long read(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException;

  /**
   * Returns how a source of this format is read in slices, or null if it can only be read whole. A
   * source that has slices is always read through them, and {@link #read} then only gets files that
   * are unpacked from others.
   */
  default @Nullable Slices slicesOf(SourceFile source) throws IOException {
    return null;
  }

  /** Opens a source that has no slices, for {@link #read}. */
  default InputStream bytesOf(SourceFile source) throws IOException {
    return source.bytes().range(0, source.length());
  }
}
