package io.termdex.segment.fields;

import io.termdex.value.Form;
import java.io.IOException;
import java.math.BigDecimal;
import org.apache.lucene.util.BytesRef;

/** One value of a field, and what it was read as. {@link Form} explains its two integers. */
public interface Value {
  Form form() throws IOException;

  long major() throws IOException;

  int minor() throws IOException;

  /** The value as it was written. This can cost far more than the rest. */
  BytesRef text() throws IOException;

  /** The length of the text, which may be known without reading that. */
  default int length() throws IOException {
    return text().length;
  }

  /** The exact value of a number. */
  default BigDecimal number() throws IOException {
    return form() == Form.WIDE_NUMBER
        ? new BigDecimal(text().utf8ToString())
        : BigDecimal.valueOf(major(), minor());
  }
}
