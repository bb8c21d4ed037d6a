package io.termdex.source.extract.tika;

import java.io.IOException;
import java.nio.file.Path;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.xml.sax.SAXException;

/** Reads XML whose end a crawler has cut off, which a strict parser would refuse. */
final class CutXml {
  private CutXml() {}

  static void parse(Path utf8, PlainText text) throws IOException, SAXException {
    for (Node node : Jsoup.parse(utf8, "UTF-8", "", Parser.xmlParser()).nodeStream().toList()) {
      if (node instanceof TextNode run) {
        // Elements part words, but a CDATA section does not.
        String words =
            (node.previousSibling() instanceof TextNode ? "" : "\n") + run.getWholeText();
        text.characters(words.toCharArray(), 0, words.length());
      }
    }
  }
}
