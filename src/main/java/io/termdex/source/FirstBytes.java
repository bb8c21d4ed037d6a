package io.termdex.source;

import io.termdex.source.archive.Mbox;
import io.termdex.source.record.HiveRows;
import io.termdex.source.stream.FileBytes;
import io.termdex.source.text.Encoding;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The rules that know mail and markup by how a file starts. They ask for more than a {@code <} or a
 * {@code From:}, because text that is mistaken for markup would lose words.
 */
final class FirstBytes {
  /** Programs, templates, patches and logs are searched as they are written. */
  private static final Set<String> VERBATIM =
      Set.of(
          ("c h cc cpp hpp cs go java js py rb rs sh ts log patch diff md markdown rst adoc"
                  + " php phtml jsp jspx asp aspx cshtml razor erb ejs hbs mustache twig j2 jinja"
                  + " ftl vm tpl tmpl vue svelte astro jsx tsx in svg xsl xslt xsd wsdl dtd glade"
                  + " ui xaml fxml xib storyboard csproj vbproj vcxproj props targets iml config")
              .split(" "));

  private static final String COMMENTS = "(?:\\s*+<!--.*?-->){0,20}+\\s*+";
  private static final String PROLOG = "\\s*+(?:<\\?[^>]*+>\\s*+){0,5}+" + COMMENTS;
  private static final Pattern HEADER = Pattern.compile("[A-Za-z][\\w.-]*+:");
  private static final Pattern SENDER = Pattern.compile("(?im)^From:");
  private static final Pattern MIME = Pattern.compile("(?im)^MIME-Version:");
  private static final Pattern CONTENT_TYPE = Pattern.compile("(?im)^Content-Type:");
  private static final Pattern DELIVERY =
      Pattern.compile("(?im)^(?:Message-ID|Received|Return-Path|MIME-Version|Content-Type):");

  /** Git starts each patch with a line like an mbox's, which always has this date. */
  private static final String GIT_PATCH_DATE = "Mon Sep 17 00:00:00 2001";

  private static final String MARKUP_STARTS = "< \t\r\n\u00EF\u00FE\u00FF";

  /** White space, the bytes of byte-order marks, and the NULs of UTF-16 and UTF-32. */
  private static final String BEFORE_TAG = " \t\r\n\13\f\0\357\273\277\376\377";

  private static final String HEADER_NAME =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";

  static final FormatRule OF_MAIL =
      (extension, bytes, options) ->
          !VERBATIM.contains(extension)
              && isNext(':', HEADER_NAME, bytes)
              && isMail(bytes.headAsLatin1());
  static final FormatRule OF_MBOX =
      FormatRule.bytesStart("From ")
          .and(
              (extension, bytes, options) ->
                  !VERBATIM.contains(extension) && isMbox(bytes.headAsLatin1()));

  private static final String PAGE = PROLOG + "<(?:!doctype\\s+html|html)[\\s>]";

  static final FormatRule OF_HTML = markup(PAGE);
  static final FormatRule OF_SERVER_PAGE =
      FormatRule.named(ServerPages.EXTENSIONS).and(startsWithTag(PAGE));
  static final FormatRule OF_XML = markup("\\s*+<(?:\\?xml\\s|rss\\s+version|feed\\s+xmlns)");
  static final FormatRule OF_WORD_XML =
      markup(PROLOG + "<(?:w:wordDocument\\s|pkg:package\\s.*?/word/)");

  static final FormatRule OF_TREC =
      markup("\\s*+<DOC>\\s*+(?:<\\w++>[^<]*+</\\w++>\\s*+){0,5}<DOCNO>")
          .or(
              markup("\\s*+(?-i:<DOC)\\s(?:[^<>]*?\\s)?(?:id|docno)\\s*+=")
                  .and((extension, bytes, options) -> !extension.equals("xml")));
  static final FormatRule OF_HIVE_TEXT =
      (extension, bytes, options) -> HiveRows.fits(Encoding.headAsText(bytes), options);

  private FirstBytes() {}

  private static FormatRule markup(String start) {
    FormatRule starts = startsWithTag(start);
    return (extension, bytes, options) ->
        !VERBATIM.contains(extension) && starts.matches(extension, bytes, options);
  }

  private static FormatRule startsWithTag(String start) {
    Pattern pattern = Pattern.compile(start, Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    return (extension, bytes, options) ->
        MARKUP_STARTS.indexOf(bytes.headAt(0)) >= 0
            && isNext('<', BEFORE_TAG, bytes)
            && pattern.matcher(Encoding.headAsText(bytes)).lookingAt();
  }

  /**
   * Whether {@code sign} is the file's first byte that is not in {@code skipped}. This cheap test
   * rules out most files before a pattern is tried on them.
   */
  private static boolean isNext(char sign, String skipped, FileBytes bytes) {
    return bytes.headAt(bytes.skipInHead(skipped, 0)) == sign;
  }

  private static boolean isMbox(String head) {
    int second = head.indexOf('\n') + 1;
    return Mbox.startsMail(head)
        && !head.substring(0, second).contains(GIT_PATCH_DATE)
        && SENDER.matcher(headers(head.substring(second))).find();
  }

  /** A note may start with From and Subject, but only a mail program writes the other headers. */
  private static boolean isMail(String head) {
    String headers = headers(head);
    return !headers.isEmpty()
        && ((SENDER.matcher(headers).find() && DELIVERY.matcher(headers).find())
            || (MIME.matcher(headers).find() && CONTENT_TYPE.matcher(headers).find())
            // The headers that servers add can fill the whole preview.
            || (headers.contains("\nReceived:") && headers.contains("Return-Path:")));
  }

  /** The lines before the first empty one, or nothing if any of them is not a header. */
  private static String headers(String head) {
    if (!HEADER.matcher(head).lookingAt()) {
      return "";
    }
    // The preview may end in the middle of a line.
    List<String> lines =
        head.substring(0, head.lastIndexOf('\n') + 1)
            .lines()
            .takeWhile(line -> !line.isEmpty())
            .toList();
    boolean wellFormed =
        lines.stream()
            .allMatch(
                line -> Character.isWhitespace(line.charAt(0)) || HEADER.matcher(line).lookingAt());
    return wellFormed ? String.join("\n", lines) : "";
  }
}
