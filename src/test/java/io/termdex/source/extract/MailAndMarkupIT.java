package io.termdex.source.extract;

import static io.termdex.source.Packed.file;
import static io.termdex.source.Packed.zip;
import static io.termdex.source.Reading.BY_FILE;
import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Collected;
import io.termdex.source.Reading;
import io.termdex.source.fs.InputFile;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.poi.hsmf.datatypes.MAPIProperty;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class MailAndMarkupIT {
  private static final Reading READING = new Reading(Reading.lineLimit(1 << 20));
  private static final String SEPARATOR = "From ann@example.org Tue Mar  5 10:00:00 2024\n";

  @AfterAll
  static void close() throws IOException {
    READING.close();
  }

  @Test
  void mailAndMarkupAreKnownUnderAnyName() throws IOException {
    String encoded =
        "Content-Type: text/html; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n<p>caf=\n=C3=A9";
    for (String content :
        List.of(
            "X-Spam: no\nMIME-Version: 1.0\n" + encoded,
            "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b\n"
                + encoded
                + "\n--b--\n",
            "\uFEFF<!-- saved -->\n<!DOCTYPE html><script>hidden</script>caf&eacute;",
            "<?xml version='1.0'?><rss><title>caf&#233;</title></rss>",
            """
        <?xml version="1.0"?><w:wordDocument xmlns:w="http://schemas.microsoft.com/office/word/2003/wordml"
        ><w:body><w:p><w:r><w:t>ca</w:t></w:r><w:r><w:t>fé</w:t></w:r></w:p></w:body></w:wordDocument>""")) {
      for (String name : List.of("1709632800.M1P2.host", "page", "a.txt", "a.doc")) {
        assertThat(words(READING.read(name, content, DEFAULTS)))
            .as(content)
            .containsExactly(name + "=café");
      }
      assertThat(READING.read("a", content, BY_FILE).clean())
          .containsExactly("a=" + content.replace("\uFEFF", ""));
    }
  }

  @Test
  void textThatOnlyStartsLikeThemLosesNothing() throws IOException {
    for (var text :
        Map.of(
                "note", "From: Ann\nSubject: lunch\nPlace: here\n\nAt noon",
                "letter", "From Ann, at 10:00 in 2024\nNote: none\n",
                "syslog", "<13>Mar 5 host started",
                "messages", "<?xml version='1.0'?><a/>\n<?xml version='1.0'?><b/>\n",
                "index.php", "<!DOCTYPE html><?php echo $name ?>",
                "logo.svg", "<?xml version='1.0'?><svg id='logo'/>",
                "fix", "From 1a2b Mon Sep 17 00:00:00 2001\nFrom: Ann\nMIME-Version: 1.0\n\ndiff")
            .entrySet()) {
      Collected read = READING.read(text.getKey(), text.getValue(), DEFAULTS);
      assertThat(read.clean()).containsExactly(text.getKey() + "=" + text.getValue());
      assertThat(read.readAs).as(text.getKey()).isEqualTo("text");
    }
  }

  @Test
  void aPageNamedLikeItsProgramIsHtmlUnlessItHoldsCode() throws IOException {
    String page = "<!DOCTYPE html><meta charset=latin1><p class=x>café" + " ".repeat(8138);
    for (String name : List.of("a.aspx", "a.ASP", "a.php", "a.jsp")) {
      assertThat(words(READING.read(name, page.getBytes(ISO_8859_1), DEFAULTS)))
          .containsExactly(name + "=café");
    }
    for (String code : List.of("<?php f() ?>", "<?= $a ?>", "<% f() %>", "<a runat=\"server\">")) {
      assertThat(READING.read("a.aspx", (page + code).getBytes(ISO_8859_1), DEFAULTS).clean())
          .containsExactly("a.aspx=" + page + code);
    }
  }

  @Test
  void anMboxGivesEachMailOnce() throws IOException {
    String mbox = mail("one\n\nFrom here on\nNote: two\n>From there") + mail("three");
    for (String content : List.of(mbox, mbox.replace("\n", "\r\n"))) {
      for (String name : List.of("a.mbox", "Inbox")) {
        assertThat(words(READING.read(name, content, DEFAULTS)))
            .containsExactly(
                name + "#M1=ann@example.org bob@example.org one From here on Note: two From there",
                name + "#M2=ann@example.org bob@example.org three");
      }
    }
  }

  @Test
  void aMailThatFailsIsSkippedAndRetriedAlone() throws IOException {
    String mbox = mail("one") + mail("too long\n".repeat(150_000)) + mail("three");
    InputFile file = READING.upload("a.zip", zip(file("a.mbox", mbox)));
    Collected read = READING.read(file, DEFAULTS);
    assertThat(read.documents)
        .extracting(Collected.Document::id)
        .containsExactly("a.zip!/a.mbox#M1", "a.zip!/a.mbox#M3");
    assertThat(read.skipped()).containsExactly("a.zip!/a.mbox#M2: too_large_to_extract");
    Collected retried = READING.retry(file, read, "UTF-8");
    assertThat(retried.documents).isEmpty();
    assertThat(retried.skipped()).isEqualTo(read.skipped());
  }

  @Test
  void anOutlookMailKeepsItsSendersAddress() throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var msg = new POIFSFileSystem()) {
      for (var property :
          Map.of(
                  MAPIProperty.MESSAGE_CLASS,
                  "IPM.Note",
                  MAPIProperty.SENDER_NAME,
                  "Ann",
                  MAPIProperty.SENDER_EMAIL_ADDRESS,
                  "ann@example.org",
                  MAPIProperty.BODY,
                  "hello")
              .entrySet()) {
        msg.createDocument(
            new ByteArrayInputStream(property.getValue().getBytes(StandardCharsets.UTF_16LE)),
            "__substg1.0_%04X001F".formatted(property.getKey().id));
      }
      msg.writeFilesystem(bytes);
    }
    assertThat(words(READING.read("a.msg", bytes.toByteArray(), DEFAULTS)))
        .containsExactly("a.msg=Ann ann@example.org hello");
  }

  private static String mail(String body) {
    return SEPARATOR + "From: ann@example.org\nTo: bob@example.org\n\n" + body + "\n\n";
  }

  private static List<String> words(Collected read) {
    return read.clean().stream().map(text -> text.strip().replaceAll("\\s+", " ")).toList();
  }

  @Test
  void mailPagesAndOfficeFilesHaveFields() throws IOException {
    String mail =
        "From: Ann <ann@example.org>\nTo: bob@example.org, cy@example.org\nSubject: =?UTF-8?Q?caf=C3=A9?=\nDate: Tue, 5 Mar 2024 10:00:00 +0100\n\nhello";
    assertThat(READING.read("a.eml", mail, DEFAULTS).fields)
        .containsExactly(
            "title=café",
            "author=Ann <ann@example.org>",
            "date=2024-03-05T09:00:00Z",
            "from=Ann <ann@example.org>",
            "to=bob@example.org",
            "to=cy@example.org");
    String page =
        "<title>T</title><meta name=author content=Ann><meta name=date content=2024-03-05><link rel=canonical href='https://example.org/a'>b";
    assertThat(READING.read("a.html", page, DEFAULTS).fields)
        .containsExactly("title=T", "author=Ann", "date=2024-03-05", "url=https://example.org/a");
    assertThat(READING.read("a.html", "<meta property=og:url content=u>b", DEFAULTS).fields)
        .containsExactly("url=u");
    String rtf =
        "{\\rtf1\\ansi{\\info{\\title T}{\\author Ann}{\\creatim\\yr2024\\mo3\\dy5\\hr10\\min0}}\\pard b\\par}";
    assertThat(READING.read("a.rtf", rtf, DEFAULTS).fields)
        .containsExactly("title=T", "author=Ann", "date=2024-03-05T10:00:00Z");
  }
}
