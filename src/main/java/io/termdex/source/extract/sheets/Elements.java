package io.termdex.source.extract.sheets;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.InputStream;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.poi.util.XMLHelper;

/** Walks XML by the local names of its elements. It reads no DTD and no external entity. */
final class Elements {
  private static final XMLInputFactory FACTORY = XMLHelper.newXMLInputFactory();

  private final XMLStreamReader xml;
  private int depth;

  Elements(InputStream bytes) throws XMLStreamException {
    xml = FACTORY.createXMLStreamReader(bytes);
  }

  /** Moves to the next element's start. */
  boolean next() throws XMLStreamException {
    return nextWithin(0);
  }

  /**
   * Moves to the next element's start, or returns false at the end of the element whose {@link
   * #depth} was {@code outer}.
   */
  boolean nextWithin(int outer) throws XMLStreamException {
    while (step(outer)) {
      if (xml.isStartElement()) {
        return true;
      }
    }
    return false;
  }

  /** As {@link #nextWithin}, and gathers the text on the way. */
  boolean nextWithin(int outer, StringBuilder text) throws XMLStreamException {
    while (step(outer)) {
      if (xml.isStartElement()) {
        return true;
      }
      if (xml.isCharacters() || xml.getEventType() == XMLStreamConstants.CDATA) {
        text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
      }
    }
    return false;
  }

  /** Moves to the end of this element, and returns all the text in it. */
  @CanIgnoreReturnValue
  String readText() throws XMLStreamException {
    var text = new StringBuilder();
    int outer = depth;
    boolean hasMore = true;
    while (hasMore) {
      hasMore = nextWithin(outer, text);
    }
    return text.toString();
  }

  int depth() {
    return depth;
  }

  String name() {
    return xml.getLocalName();
  }

  /** Empty if the element has no such attribute. */
  String attribute(String name) {
    String value = xml.getAttributeValue(null, name);
    return value == null ? "" : value;
  }

  int attribute(String name, int ifAbsent) {
    String value = attribute(name);
    return value.isEmpty() ? ifAbsent : Integer.parseInt(value);
  }

  private boolean step(int outer) throws XMLStreamException {
    if (depth < outer || !xml.hasNext()) {
      return false;
    }
    int event = xml.next();
    depth +=
        event == XMLStreamConstants.START_ELEMENT
            ? 1
            : event == XMLStreamConstants.END_ELEMENT ? -1 : 0;
    return depth >= outer;
  }
}
