package io.termdex.source.crawl;

import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Collected;
import io.termdex.source.Packed;
import io.termdex.source.Reading;
import io.termdex.source.RichFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentNameDictionary;
import org.apache.pdfbox.pdmodel.PDEmbeddedFilesNameTreeNode;
import org.apache.pdfbox.pdmodel.common.filespecification.PDComplexFileSpecification;
import org.apache.pdfbox.pdmodel.common.filespecification.PDEmbeddedFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrawlsIT {
  private final Reading reading = new Reading();

  @AfterEach
  void close() throws IOException {
    reading.close();
  }

  @Test
  void responsesAndConversionsAreDocumentsWithTheirAddress() throws IOException {
    String zipped =
        new String(
            Packed.gzip("<p>caf\u00e9</p><script>no</script>".getBytes(ISO_8859_1)), ISO_8859_1);
    String chunks = Integer.toHexString(zipped.length()) + "\r\n" + zipped + "\r\n0\r\n\r\n";
    Collected read =
        read(
            record("warcinfo", "text/plain", "about")
                + response(
                    "text/html; charset=iso-8859-1\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked",
                    chunks)
                + record("conversion", "text/plain", "plain")
                + response("image/png", "\211PNG"));
    assertThat(read.clean()).map(String::strip).containsExactly("a#R1=café", "a#R2=plain", "a#R3=");
    assertThat(read.fields)
        .containsExactly("url=http://a.test/", "url=http://a.test/", "url=http://a.test/");
  }

  @Test
  void deflateAndBrotliAreUndone() throws IOException {
    var deflated = new ByteArrayOutputStream();
    try (var out = new DeflaterOutputStream(deflated)) {
      out.write('a');
    }
    String storedBrotli = "\013\000\200b\003";
    assertThat(
            read(response("text/plain\r\nContent-Encoding: deflate", deflated.toString(ISO_8859_1))
                    + response("text/plain\r\nContent-Encoding: br", storedBrotli)
                    + response("text/plain\r\nContent-Encoding: gzip", "already undone"))
                .clean())
        .containsExactly("a#R1=a", "a#R2=b", "a#R3=already undone");
  }

  @Test
  void aBadRecordIsSkippedAlone() throws IOException {
    String good = record("conversion", "text/plain", "good");
    Collected read =
        read(
            good
                + response("text/plain\r\nContent-Encoding: gzip", "\037\213broken")
                + good.replace("Length: 4", "Length: four")
                + "WARC/1.0\r\nno header\r\n\r\n"
                + good
                + "\r\n");
    assertThat(read.texts()).containsExactly("a#R1=good", "a#R5=good");
    assertThat(read.skipped())
        .containsExactly("a#R2: damaged", "a#R3: broken_record", "a#R4: broken_record");
  }

  @Test
  void aTruncatedCrawlIsSkipped() throws IOException {
    String first = response("text/plain", "one");
    String whole = first + response("text/plain", "two");
    for (int length = first.length() + 1; length < whole.length() - 4; length++) {
      read(whole.substring(0, length)).refused("damaged");
    }
  }

  @Test
  void trecDocumentsLoseTheirTagsAndAreNamedByDocno() throws IOException {
    Collected read =
        reading.read(
            "FT911",
            """
    <DOC>
    <DOCNO> D-1 </DOCNO><DOCHDR>
    http://a.test/ HTTP/1.1</DOCHDR><!-- note -->
    <TEXT><F P=1>5 < 6 & caf&eacute; x&hyph;ray &lt;b&gt;</F></TEXT>
    </DOC><DOC>no number</DOC>
    <DOC><DOCNO>open</DOCNO>
    <doc><docno>D-2</docno>two</doc>
    """,
            DEFAULTS.withoutIdsUnasked());
    assertThat(read.texts()).containsExactly("D-1=5 < 6 & café x-ray <b>", "D-2=two");
    assertThat(read.fields).containsExactly("url=http://a.test/");
    assertThat(read.skipped())
        .containsExactly("FT911#L5: broken_record", "FT911#L6: broken_record");
    reading.read("a.trec", "<DOC><DOCNO>1</DOCNO></DOC>\n<DOC>cut", DEFAULTS).refused("damaged");
  }

  @Test
  void resourcesArePagesAndUnknownRecordsAreListed() throws IOException {
    String log =
        record("resource", "text/plain", "log").replace("http://a.test/", "<metadata://a>");
    Collected read =
        read(
            record("request", "text/plain", "GET")
                + record("resource", "text/html", "<p>one")
                + log
                + record("revisit", "text/plain", "")
                + record("snapshot", "text/plain", "two")
                + record("Conversion", "text/plain", "three"));
    assertThat(read.texts()).map(String::strip).containsExactly("a#R1=one", "a#R3=three");
    assertThat(read.skipped()).containsExactly("a#R2: unsupported_format");
  }

  @Test
  void segmentsAreJoinedWhereverTheyAreCut() throws IOException {
    String http = "HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\none whole page";
    for (int cut = 0; cut < http.length(); cut++) {
      String file =
          firstSegment(http.substring(0, cut))
              + record("warcinfo", "text/plain", "the next file")
              + continuation("2", http.substring(cut, cut + 1))
              + continuation(
                  "3\r\nWARC-Segment-Total-Length: " + http.length(), http.substring(cut + 1))
              + response("text/plain", "next");
      assertThat(read(file).clean()).containsExactly("a#R1=one whole page", "a#R2=next");
      read(file.substring(0, file.indexOf("WARC-Segment-Total"))).refused("damaged");
    }
    assertThat(reading.folder).isDirectoryNotContaining("glob:**/spool*");
  }

  @Test
  void aMissingSegmentIsListedAndCostsNoOtherPage() throws IOException {
    String start = firstSegment("HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n\r\nstart");
    Collected read =
        read(
            start
                + continuation("3", "gap")
                + firstSegment("no HTTP")
                + response("text/plain", "next")
                + start);
    assertThat(read.texts()).containsExactly("a#R1=start", "a#R4=next", "a#R5=start");
    assertThat(read.skipped())
        .containsExactly(
            "a#R1: missing_segment",
            "a#R2: missing_segment",
            "a#R3: broken_record",
            "a#R5: missing_segment");
  }

  @Test
  void aPageThatTheCrawlerCutIsReadUpToTheCut() throws IOException {
    var packed = new ByteArrayOutputStream();
    String zipped;
    try (var out = new GZIPOutputStream(packed, true)) {
      out.write("one two".getBytes(ISO_8859_1));
      out.flush();
      zipped = packed.toString(ISO_8859_1);
    }
    String pages =
        response("text/plain\r\nContent-Encoding: gzip", zipped)
            + response(
                "text/plain\r\nContent-Encoding: gzip\r\nTransfer-Encoding: chunked",
                "fff\r\n" + zipped)
            + response("text/xml", "<a><b>one</b>t<![CDATA[w]]>o");
    assertThat(read(pages).skipped())
        .containsExactly("a#R1: damaged", "a#R2: damaged", "a#R3: damaged");
    String marked =
        (pages + response("text/plain", "caf\303\251 \303"))
            .replace("WARC-Type", "WARC-Truncated: length\r\nWARC-Type");
    assertThat(read(marked).clean())
        .map(text -> text.strip().replace('\n', ' '))
        .containsExactly("a#R1=one two", "a#R2=one two", "a#R3=one two", "a#R4=café");
    read(marked.substring(0, marked.length() - 6)).refused("damaged");
  }

  @Test
  void aPageIsReadAsBrowsersReadItsCharset() throws IOException {
    Collected read =
        read(
            response("text/plain; Charset=US-ASCII", "c\234ur")
                + response("text/plain; charset=\"utf-16\"", "h\0i\0")
                + response("text/plain; charset=utf-16", "\376\377\0h\0i")
                + response("text/html; charset=unknown", "<meta charset=latin6>\277")
                + response(
                    "application/xhtml+xml",
                    "<html><head><script src='a'/></head><body>seen</body></html>")
                + response("text/plain; charset=hz-gb-2312", "~{Dc~}"));
    assertThat(read.texts())
        .map(String::strip)
        .containsExactly("a#R1=cœur", "a#R2=hi", "a#R3=hi", "a#R4=ŋ", "a#R5=seen");
    assertThat(read.skipped()).containsExactly("a#R6: unsupported_format");
  }

  @Test
  void anAttachmentThatCannotBeReadIsListed() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (PDDocument pdf = Loader.loadPDF(RichFiles.pdf(List.of("cover")))) {
      var attachment = new PDComplexFileSpecification();
      attachment.setFile("b.gz");
      attachment.setEmbeddedFile(
          new PDEmbeddedFile(pdf, new ByteArrayInputStream(Packed.gzip(new byte[9]))));
      var files = new PDEmbeddedFilesNameTreeNode();
      files.setNames(Map.of("b.gz", attachment));
      var names = new PDDocumentNameDictionary(pdf.getDocumentCatalog());
      names.setEmbeddedFiles(files);
      pdf.save(bytes);
    }
    String pdf = bytes.toString(ISO_8859_1);
    assertThat(read(pdf).skipped()).containsExactly("a!/b.gz: unsupported_format");
    Collected crawled = read(response("application/pdf", pdf));
    assertThat(crawled.texts()).map(String::strip).containsExactly("a#R1=cover");
    assertThat(crawled.skipped()).containsExactly("a#R1: unsupported_format");
  }

  @Test
  void trecDocumentsMayBeNamedByAnAttributeAndTextBetweenThemIsListed() throws IOException {
    Collected read =
        reading.read(
            "wire",
            """
            <DOC id="W 1" title="a > b" >one <doc kind=inner></DOC >
            <GROUP>
            lost
            words</DOC>
            <DOC type=story id=W2><DOCID>7</DOCID></DOC>
            <DOC id='unused'><DOCNO>W3</DOCNO>three</DOC> tail
            """,
            DEFAULTS);
    assertThat(read.texts()).containsExactly("W 1=one", "W2=7", "W3=three");
    assertThat(read.skipped()).containsExactly("wire#L3: broken_record", "wire#L6: broken_record");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a<script src="x"/>b<script>no</script >c | a b c
          a<!-- b -> c                             | a b -> c
          a<style>b<p>c                            | a b c
          a<!-->b<!-- no --!>c                     | a b c
          <![CDATA[a]]>                            | a
          c&#156;ur &#x9C; &#0000233 &#x1F600;     | cœur œ é 😀
          a&#0;&#xD800;&#1114112;                  | a\uFFFD\uFFFD\uFFFD
          """)
  void looseMarkupCostsNoText(String markup, String text) {
    assertThat(TrecText.of(markup)).isEqualToNormalizingWhitespace(text);
  }

  private static String firstSegment(String block) {
    return record(
        "response\r\nWARC-Record-ID: <urn:a>\r\nWARC-Segment-Number: 1", "application/http", block);
  }

  private static String continuation(String number, String block) {
    return record(
        "continuation\r\nWARC-Segment-Origin-ID: <urn:a>\r\nWARC-Segment-Number: " + number,
        "application/octet-stream",
        block);
  }

  private Collected read(String file) throws IOException {
    return reading.read("a", file.getBytes(ISO_8859_1), DEFAULTS);
  }

  private static String response(String type, String body) {
    return record(
        "response",
        "application/http; msgtype=response",
        "HTTP/1.1 200 OK\r\nContent-Type: " + type + "\r\n\r\n" + body);
  }

  private static String record(String kind, String type, String body) {
    return "WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: http://a.test/\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n"
        .formatted(kind, type, body.length(), body);
  }
}
