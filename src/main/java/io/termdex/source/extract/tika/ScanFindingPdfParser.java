package io.termdex.source.extract.tika;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.contentstream.PDFStreamEngine;
import org.apache.pdfbox.contentstream.operator.DrawObject;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.contentstream.operator.OperatorName;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.tika.exception.TikaException;
import org.apache.tika.io.TikaInputStream;
import org.apache.tika.metadata.Metadata;
import org.apache.tika.metadata.PDF;
import org.apache.tika.parser.ParseContext;
import org.apache.tika.parser.pdf.PDFParser;
import org.apache.tika.parser.pdf.PDFParserConfig;
import org.xml.sax.ContentHandler;
import org.xml.sax.SAXException;

/**
 * Reads a PDF, and notes the pages that have a picture and no text, as a scan has. Tika only counts
 * each page's characters, which does not tell such a page from a blank one.
 */
final class ScanFindingPdfParser extends PDFParser {
  /** The key in the metadata for the numbers of those pages, from 1. */
  static final String SCANNED_PAGES = "termdex:scanned-pages";

  ScanFindingPdfParser(PDFParserConfig config) {
    super(config);
  }

  @Override
  public void parse(
      TikaInputStream bytes, ContentHandler handler, Metadata metadata, ParseContext context)
      throws IOException, SAXException, TikaException {
    Path file = bytes.getPath();
    super.parse(bytes, handler, metadata, context);
    List<String> characters = List.of(metadata.getValues(PDF.CHARACTERS_PER_PAGE));
    // CheckedParser refuses a PDF that has no text at all.
    if (!characters.contains("0") || characters.stream().allMatch("0"::equals)) {
      return;
    }
    try (PDDocument document = Loader.loadPDF(file.toFile())) {
      int index = 0;
      for (PDPage page : document.getPages()) {
        if (index < characters.size() && characters.get(index).equals("0") && hasPicture(page)) {
          metadata.add(SCANNED_PAGES, Integer.toString(index + 1));
        }
        index++;
      }
    }
  }

  private static boolean hasPicture(PDPage page) throws IOException {
    var finder = new PictureFinder();
    finder.processPage(page);
    return finder.found;
  }

  /** Follows what a page draws, since its list of resources may be shared with other pages. */
  private static final class PictureFinder extends PDFStreamEngine {
    private boolean found;

    PictureFinder() {
      addOperator(new DrawObject(this)); // It enters forms, and decodes no picture.
    }

    @Override
    protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
      found |=
          operator.getName().equals(OperatorName.BEGIN_INLINE_IMAGE)
              || (operator.getName().equals(OperatorName.DRAW_OBJECT)
                  && !operands.isEmpty()
                  && operands.get(0) instanceof COSName name
                  && getResources().isImageXObject(name));
      if (!found) {
        super.processOperator(operator, operands);
      }
    }
  }
}
