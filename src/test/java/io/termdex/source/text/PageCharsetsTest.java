package io.termdex.source.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PageCharsetsTest {
  @ParameterizedTest
  @CsvSource({
    "ascii l1 ISO88591 x-cp1252 x-user-defined, 9c, œ",
    "latin5 iso-8859-9, 9cf0, œğ",
    "tis-620 iso885911 dos-874, 80a1, €ก",
    "gbk gb2312 chinese, 9534b235, 𠮷",
    "big5 csbig5 cn-big5, 9def, 嘅",
    "sjis ms_kanji, 8740, ①",
    "euc-jp x-euc-jp, f9a1, 纊",
    "euc-kr korean, 8141, 갂",
    "utf-16 unicode iso-10646-ucs-2, 6100, a",
    "logical visual, e0, א",
    "mac, 8e, é",
    "x-mac-cyrillic, b6, ґ",
    "koi8-u koi8-ru, aea4, ўє",
    "l6 iso885910, bfff, ŋĸ",
    "iso8859-14, f0a2, ŵḃ",
    "cp850, 82, é"
  })
  void aLabelMeansWhatItDoesToBrowsers(String labels, String hex, String text) throws IOException {
    for (String label : labels.split(" ", -1)) {
      Charset charset = Objects.requireNonNull(PageCharsets.named(" " + label));
      assertThat(new String(HexFormat.of().parseHex(hex), charset)).as(label).isEqualTo(text);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <meta charset=utf-16>                                          | UTF-8
          <meta/charset="us-ascii"/>                                     | windows-1252
          <?xml version="1.0" encoding="US-ASCII"?>                      | UTF-8
          <meta content='text/html; charset=koi' HTTP-EQUIV=Content-Type> | KOI8-R
          <meta http-equiv=content-type content=text/html;charset=koi>   | KOI8-R
          <meta http-equiv="content-type" content="text/html;" charset=koi> | KOI8-R
          <meta name=a content="a > charset=gbk"><meta charset=koi>      | KOI8-R
          <!--><meta charset=koi><!-- -->                                | KOI8-R
          <meta data-charset=gbk><meta charset="">                       |
          """)
  void onlyADeclarationNamesTheCharset(String head, Charset charset) throws IOException {
    assertThat(PageCharsets.declaredIn(head)).isEqualTo(charset);
  }
}
