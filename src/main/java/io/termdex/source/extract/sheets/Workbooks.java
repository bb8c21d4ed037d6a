package io.termdex.source.extract.sheets;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.poifs.crypt.Decryptor;
import org.apache.poi.poifs.filesystem.FileMagic;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;

/** Tells the kinds of workbook apart by their content, since names often lie. */
public final class Workbooks {
  private Workbooks() {}

  /** Returns false for a kind whose rows cannot be read, such as .xlsb or HTML named .xls. */
  public static boolean read(Path file, SheetWriter sheets) throws IOException, XMLStreamException {
    return switch (FileMagic.valueOf(file.toFile())) {
      case OLE2 -> readBinary(file, sheets);
      case OOXML -> readZipped(file, sheets);
      case XML -> {
        try (InputStream flat = Files.newInputStream(file)) {
          yield OdsSheets.read(flat, sheets);
        }
      }
      default -> false;
    };
  }

  private static boolean readBinary(Path file, SheetWriter sheets) throws IOException {
    try (var container = new POIFSFileSystem(file.toFile(), true)) {
      if (container.getRoot().hasEntry(Decryptor.DEFAULT_POIFS_ENTRY)) {
        throw new EncryptedDocumentException("The workbook is encrypted");
      }
      return XlsSheets.read(container.getRoot(), sheets);
    }
  }

  private static boolean readZipped(Path file, SheetWriter sheets)
      throws IOException, XMLStreamException {
    try (var zip = new ZipFile(file.toFile())) {
      ZipEntry content = zip.getEntry("content.xml");
      return content == null
          ? XlsxSheets.read(zip, sheets)
          : OdsSheets.read(zip.getInputStream(content), sheets);
    }
  }
}
