package io.termdex.source.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.source.document.UnreadableException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a page means by the name of a charset, according to the WHATWG's Encoding standard. */
public final class PageCharsets {
  /**
   * Each line has the JDK's closest charset, and then the labels that are read in it. A name that
   * the JDK knows stands for its aliases too. Labels that the JDK reads rightly are left out.
   */
  private static final Map<String, String> READ_AS =
      byLabel(
          """
          UTF-8 unicode11utf8 unicode20utf8 x-unicode20utf8
          UTF-16LE utf-16 csunicode iso-10646-ucs-2 ucs-2 unicodefeff
          UTF-16BE unicodefffe
          windows-1252 us-ascii iso-8859-1 x-user-defined
          windows-1254 iso-8859-9
          x-windows-874 tis-620 x-iso-8859-11 iso-8859-11 dos-874
          ISO-8859-6 iso-8859-6-e iso-8859-6-i csiso88596e csiso88596i
          ISO-8859-8 iso-8859-8-e iso-8859-8-i csiso88598e csiso88598i logical visual
          ISO-8859-10 csisolatin6 iso-ir-157 l6 latin6
          KOI8-R koi
          KOI8-RU koi8-u
          x-MacRoman macintosh csmacintosh mac x-mac-roman
          x-MacUkraine x-mac-cyrillic x-mac-ukrainian
          GB18030 gbk gb2312 chinese csgb2312 csiso58gb231280 gb_2312 gb_2312-80 iso-ir-58 x-gbk
          x-MS950-HKSCS big5 big5-hkscs cn-big5 x-x-big5
          windows-31j shift_jis
          x-eucJP-Open euc-jp
          x-windows-50221 iso-2022-jp
          x-windows-949 euc-kr csksc56011987 iso-ir-149 korean ks_c_5601-1989
          ISO-2022-CN iso-2022-cn-ext
          """);

  private static final Map<String, Charset> NOT_IN_JDK =
      Map.of(
          "iso-8859-10",
          new SingleByteCharset("ISO-8859-10", ISO_8859_1)
              .with(0xA1, "ĄĒĢĪĨĶ§ĻĐŠŦŽ\u00ADŪŊ°ąēģīĩķ·ļđšŧž―ūŋ")
              .with(0xC0, "ĀÁÂÃÄÅÆĮČÉĘËĖÍÎÏÐŅŌÓÔÕÖŨØŲÚÛÜÝÞß")
              .with(0xE0, "āáâãäåæįčéęëėíîïðņōóôõöũøųúûüýþĸ"),
          "iso-8859-14",
          new SingleByteCharset("ISO-8859-14", ISO_8859_1)
              .with(0xA1, "Ḃḃ£ĊċḊ§Ẁ©ẂḋỲ\u00AD®ŸḞḟĠġṀṁ¶ṖẁṗẃṠỳẄẅṡ")
              .with(0xD0, "ŴÑÒÓÔÕÖṪØÙÚÛÜÝŶß")
              .with(0xF0, "ŵñòóôõöṫøùúûüýŷÿ"),
          "koi8-ru",
          new SingleByteCharset("KOI8-RU", Charset.forName("KOI8-U"))
              .with(0xAE, "ў")
              .with(0xBE, "Ў"));

  private static final String ATTRIBUTES = "((?:[^>\"']++|\"[^\"]*+\"|'[^']*+'|[\"'])*+)";
  private static final Pattern DECLARING_TAG =
      Pattern.compile("(?is)<!(?=--).*?-->|<(\\?xml|meta)[\\s/]" + ATTRIBUTES + ">");
  private static final String VALUE = "\\s*+=\\s*+(\"[^\"]*+|'[^']*+|[^\\s\"']*+)";
  private static final Pattern ATTRIBUTE = Pattern.compile("([^\\s/=\"']++)" + VALUE);
  private static final Pattern IN_CONTENT_TYPE =
      Pattern.compile("(?i)charset\\s*+=\\s*+[\"']?([^\\s;\"']++)");

  private PageCharsets() {}

  private static Map<String, String> byLabel(String table) {
    Map<String, String> names = new HashMap<>();
    for (String line : table.toLowerCase(Locale.ROOT).lines().toList()) {
      String[] words = line.split(" ", -1);
      for (int i = 1; i < words.length; i++) {
        names.put(words[i], words[0]);
      }
    }
    return names;
  }

  /**
   * Returns null if neither the standard nor the JDK knows the label.
   *
   * @throws UnreadableException for the one encoding of the standard that has no decoder here
   */
  public static @Nullable Charset named(String label) throws UnreadableException {
    String name =
        label
            .strip()
            .toLowerCase(Locale.ROOT)
            .replaceFirst("^iso8859-?(?=\\d)", "iso-8859-")
            .replaceFirst("^x-cp(?=125)", "windows-");
    if (name.equals("hz-gb-2312")) {
      throw new UnreadableException(
          "unsupported_format", "The page is in HZ-GB-2312, which is not read. Save it as UTF-8.");
    }
    Charset literal = inJdk(name);
    if (literal != null && !READ_AS.containsKey(name)) {
      name = literal.name().toLowerCase(Locale.ROOT);
    }
    name = READ_AS.getOrDefault(name, name);
    return NOT_IN_JDK.containsKey(name) ? NOT_IN_JDK.get(name) : inJdk(name);
  }

  private static @Nullable Charset inJdk(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /** The first known charset that an XML declaration or a {@code <meta>} names, if any does. */
  static @Nullable Charset declaredIn(String head) throws UnreadableException {
    Matcher tag = DECLARING_TAG.matcher(head);
    while (tag.find()) {
      if (tag.group(1) == null) {
        continue;
      }
      boolean isXml = tag.group(1).startsWith("?");
      Map<String, String> attributes = attributesOf(tag.group(2));
      String label = isXml ? attributes.getOrDefault("encoding", "") : labelOfMeta(attributes);
      // Outside browsers ASCII means no more than that, so any other bytes are most likely UTF-8.
      Charset charset = isXml && US_ASCII.equals(inJdk(label)) ? UTF_8 : named(label);
      if (charset != null) {
        // The declaration was readable as ASCII, so the file is not UTF-16 even if it says so.
        return charset.name().contains("UTF") ? UTF_8 : charset;
      }
    }
    return null;
  }

  private static Map<String, String> attributesOf(String tag) {
    Map<String, String> attributes = new HashMap<>();
    Matcher attribute = ATTRIBUTE.matcher(tag);
    while (attribute.find()) {
      attributes.putIfAbsent(
          attribute.group(1).toLowerCase(Locale.ROOT),
          attribute.group(2).replaceAll("^[\"']|/$", ""));
    }
    return attributes;
  }

  /**
   * The charset that a {@code <meta>} declares. Its {@code content} counts only with {@code
   * http-equiv=Content-Type}, since a description may mention a charset too.
   */
  private static String labelOfMeta(Map<String, String> attributes) {
    Matcher inType = IN_CONTENT_TYPE.matcher(attributes.getOrDefault("content", ""));
    boolean givesType = "content-type".equalsIgnoreCase(attributes.get("http-equiv"));
    return attributes.getOrDefault("charset", givesType && inType.find() ? inType.group(1) : "");
  }
}
