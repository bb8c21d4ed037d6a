package io.termdex.query.fields;

import io.termdex.segment.fields.Value;
import io.termdex.value.Kind;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * The airport 0E8 and the hash 123e45 can be read as numbers with exponents. In a field of text
 * they are codes like their neighbours.
 */
public final class Codes {
  private static final Pattern LIKE_A_NUMBER = Pattern.compile("[0-9]+[eE][0-9]+");

  private Codes() {}

  public static boolean isCode(Value value) throws IOException {
    return value.form().kind() == Kind.NUMBER
        && !value.form().isPrintable()
        && LIKE_A_NUMBER.matcher(value.text().utf8ToString()).matches();
  }
}
