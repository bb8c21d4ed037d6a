package io.termdex.source;

import io.termdex.source.archive.Mbox;
import io.termdex.source.document.Ids;
import io.termdex.source.document.Origin;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.extract.tika.ParserMessage;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.stream.ScratchCopy;
import io.termdex.source.text.Encoding;
import java.io.IOException;
import java.io.InputStream;

/** The readers that have Tika extract a file's text, which is then one document. */
final class TikaReaders {
  private TikaReaders() {}

  /** Reads PDF, Office files, mail and the like, which Tika tells apart itself. */
  static long document(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    return extract(ParserMessage.Kind.EXTRACT, file, bytes, context);
  }

  /** Reads what is known to be a mail or MHTML, whatever Tika would take it for. */
  static long mail(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    return extract(ParserMessage.Kind.EXTRACT_MAIL, file, bytes, context);
  }

  /** Reads each mail like an entry of an archive, so that it is skipped and retried alone. */
  static long mbox(UnpackedFile file, FileBytes bytes, ReadContext context) throws IOException {
    WantedEntries wanted = context.wanted();
    var mails = new Mbox(bytes);
    for (long number = 1; mails.next(); number++) {
      Origin mail = file.origin().mail(number);
      if (file.wantedWhole() || wanted.remove(mail.file()) || wanted.anyInside(mail.file())) {
        wanted.removeInside(mail.file());
        try {
          Ids.check(mail.file());
          context
              .extractor()
              .extract(ParserMessage.Kind.EXTRACT_MAIL, mail, "eml", mails, context.sink());
        } catch (UnreadableException e) {
          bytes.rethrowFailure(); // The whole file may be at fault, not just this mail.
          context.sink().skip(e.toSkip(mail, 0));
        }
      }
    }
    return 0;
  }

  /**
   * Reads a file that only starts like XML. If it is not well-formed, as a log of XML messages is
   * not, it is text.
   */
  static long xmlOrText(
      UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    try (ScratchCopy copy = ScratchCopy.of(bytes, context.scratch())) {
      try (InputStream markup = copy.open()) {
        return xml(file, markup, encoding, context);
      } catch (UnreadableException e) {
        if (!e.code().equals("damaged")) {
          throw e;
        }
      }
      context.noteReadAs(file, Format.TEXT.label());
      try (InputStream text = copy.open()) {
        return TextReaders.whole(file, text, encoding, context);
      }
    }
  }

  static long html(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    return extract(
        ParserMessage.Kind.EXTRACT_HTML, file, context.text().whole(bytes, encoding), context);
  }

  static long xml(UnpackedFile file, InputStream bytes, Encoding encoding, ReadContext context)
      throws IOException {
    return extract(
        ParserMessage.Kind.EXTRACT_XML, file, context.text().whole(bytes, encoding), context);
  }

  private static long extract(
      ParserMessage.Kind kind, UnpackedFile file, InputStream bytes, ReadContext context)
      throws IOException {
    // A retry may want an attachment, which is read again along with its mail.
    context.wanted().removeInside(file.origin().file());
    context.extractor().extract(kind, file.origin(), file.extension(), bytes, context.sink());
    return 0;
  }
}
