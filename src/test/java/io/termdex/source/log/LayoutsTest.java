package io.termdex.source.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Reading;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.ReadOptions.Unit;
import io.termdex.source.fs.FileSlice;
import io.termdex.value.Conventions;
import io.termdex.value.Conventions.DateOrder;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutsTest {
  private static final Reading READING = new Reading();

  @AfterAll
  static void close() throws IOException {
    READING.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '`',
      textBlock =
          """
          2025-03-04 05:06:07,089 INFO org.example.Node: up => log => time=2025-03-04T05:06:07.089Z level=INFO
          2025-03-04 05:06:07.089 [pool [2] a] WARN  a.B - an ERROR => log => time=2025-03-04T05:06:07.089Z level=WARN
          2025-03-04T05:06:07.089+01:00  INFO 12 --- [main] a.B : up => log => time=2025-03-04T04:06:07.089Z level=INFO
          2025-03-04 05:06:07,089 - shop.cart - CRITICAL - gone => log => time=2025-03-04T05:06:07.089Z level=CRITICAL
          2025-03-04 05:06:07,089 - config - INFO - read => log => time=2025-03-04T05:06:07.089Z level=INFO
          2025-03-04T05:06:07.089Z 0 [System] [MY-1] up => log => time=2025-03-04T05:06:07.089Z level=System
          2025-03-04 05:06:07.089 UTC [12] DETAIL:  Error: x => log => time=2025-03-04T05:06:07.089Z
          2025-03-04 05:06:07,089 root DEBUG x => log => time=2025-03-04T05:06:07.089Z level=DEBUG
          [2025-03-04 05:06:07,089] ERROR [Broker 1] x => log => time=2025-03-04T05:06:07.089Z level=ERROR
          [2025-03-04T05:06:07,089][INFO ][o.e.n.Node] x => log => time=2025-03-04T05:06:07.089Z level=INFO
          INFO  [main] 2025-03-04 05:06:07,089 A.java:1 - x => log => time=2025-03-04T05:06:07.089Z level=INFO
          W, [2025-03-04T05:06:07.089 #12]  WARN -- : x => log => time=2025-03-04T05:06:07.089Z level=WARN
          04-Mar-2025 05:06:07.089 SEVERE [main] x => log => time=2025-03-04T05:06:07.089Z level=SEVERE
          Mar 04, 2025 5:06:07 PM org.example.A start => log => time=2025-03-04T17:06:07Z
          05:06:07.089 [main] INFO a.B -- x => log => time=?05:06:07.089 level=INFO
          2025-03-04 05:06:07 Error reading the card => log => time=2025-03-04T05:06:07Z
          2025-03-04 05:06:07 GET /a => log => time=2025-03-04T05:06:07Z
          25/03/04 05:06:07 INFO SparkContext: x => Spark log => time=2025-03-04T05:06:07Z level=INFO
          04/03/25 05:06:07 started => log => time=?04/03/25 05:06:07
          E0304 05:06:07.089000    12 main.go:3] x => glog => time=2025-03-04T05:06:07.089Z level=E
          I20240304 05:06:07.089000 12 a.cc:3] x => glog => time=2024-03-04T05:06:07.089Z level=I
          2025-03-04 05:06:07.089 CET [12] LOG:  ready => log => time=2025-03-04T04:06:07.089Z level=LOG
          2025-03-04 05:06:07.089 -03 [12] ann@shop FATAL:  no => log => time=2025-03-04T08:06:07.089Z level=FATAL
          2025-03-04 05:06:07.089 IST [12] LOG:  ready => log => time=?2025-03-04 05:06:07.089 IST level=LOG
          [Tue Mar 04 05:06:07.089000 2025] [core:error] [pid 1] x => log => time=2025-03-04T05:06:07.089Z level=error
          2025/03/04 05:06:07 [emerg] 1#1: x => log => time=2025-03-04T05:06:07Z level=emerg
          Mar  4 05:06:07 web1 postfix/smtpd[12]: x => syslog => time=2025-03-04T05:06:07Z host=web1 program=postfix/smtpd pid=12
          <34>Dec 24 05:06:07 web1 kernel: x => syslog => time=2024-12-24T05:06:07Z host=web1 program=kernel
          2025-03-04T05:06:07.089+01:00 web1 sshd[3]: x => syslog => time=2025-03-04T04:06:07.089Z host=web1 program=sshd pid=3
          <13>1 2025-03-04T05:06:07Z web1 shop - ID1 [a b="c"] x => syslog => time=2025-03-04T05:06:07Z host=web1 program=shop
          ts=2025-03-04T05:06:07Z msg="a \\"b\\" c=d" n= ok=1 => logfmt => ts=2025-03-04T05:06:07Z msg=a "b" c=d ok=1 time=2025-03-04T05:06:07Z
          ::1 - bo b [04/Mar/2025:05:06:07 +0100] "GET /a b HTTP/1.1" 200 - => access log => time=2025-03-04T04:06:07Z client=::1 user=bo b method=GET path=/a b status=200
          a.test:80 10.0.0.1 - - [04/Mar/2025:05:06:07 +0000] "\\x16\\x03" 400 7 "-" "x \\"y\\"" 0.1 => access log => time=2025-03-04T05:06:07Z client=10.0.0.1 status=400 bytes=7 agent=x "y"
          ::1 - [x] [y [04/Mar/2025:05:06:07 +0000] "GET / HTTP/1.1" 200 - => access log => time=2025-03-04T05:06:07Z client=::1 user=[x] [y method=GET path=/ status=200
          10.0.0.1 - a.b - c [04/Mar/2025:05:06:07 +0000] "GET / HTTP/1.1" 200 - => access log => time=2025-03-04T05:06:07Z client=10.0.0.1 user=a.b - c method=GET path=/ status=200
          localhost id7 bo [04/Mar/2025:05:06:07 +0000] "GET / HTTP/1.1" 200 - => access log => time=2025-03-04T05:06:07Z client=localhost user=bo method=GET path=/ status=200
          web-1  | 10.0.0.1 - - [04/Mar/2025:05:06:07 +0000] "GET / HTTP/1.1" 200 - => access log => time=2025-03-04T05:06:07Z client=10.0.0.1 method=GET path=/ status=200
          INFO - 10.0.0.1 - bo [04/Mar/2025:05:06:07 +0000] "GET / HTTP/1.1" 200 - => access log => time=2025-03-04T05:06:07Z client=10.0.0.1 user=bo method=GET path=/ status=200
          ::1 - - [04/Mar/2025:05:06:07 +0000] "M-SEARCH * HTTP/1.1" 400 - => access log => time=2025-03-04T05:06:07Z client=::1 method=M-SEARCH path=* status=400
          ::1 - - [04/Mar/2025:05:06:07 +0000] "RPC_IN_DATA /a" 405 - => access log => time=2025-03-04T05:06:07Z client=::1 method=RPC_IN_DATA path=/a status=405
          2025-03-04 05:06:07,089 INFO requests.namenode: ::1 - - [04/Mar/2025:05:06:07 +0000] "GET / HTTP/1.1" 200 - => log => time=2025-03-04T05:06:07.089Z level=INFO
          2025-03-04 05:06:07,089 - web - INFO - ::1 - - [04/Mar/2025:05:06:07 +0000] "GET / HTTP/1.1" 200 - => log => time=2025-03-04T05:06:07.089Z level=INFO
          Mar  4 05:06:07 web1 nginx: ::1 - - [04/Mar/2025:05:06:07 +0000] "GET / HTTP/1.1" 200 - => syslog => time=2025-03-04T05:06:07Z host=web1 program=nginx
          2025-03-04T05:06:07Z stderr F 2025-03-04 01:00:00 WARN x => CRI log => level=WARN stream=stderr time=2025-03-04T05:06:07Z
          {"log":"x\\n","stream":"stdout","attrs":{"tag":"a"},"time":"2025-03-04T05:06:07Z"} => Docker log => stream=stdout attrs.tag=a time=2025-03-04T05:06:07Z
          2025-03-04T05:06:07Z stdout F {"id":1,"time":"9ms"} => CRI log => id=1 time=?9ms stream=stdout container.time=2025-03-04T05:06:07Z
          """)
  void findsTheFieldsOfEachLayout(String line, String readAs, String fields) throws IOException {
    Described log = read("a.log", line + "\n" + line + "\n");

    assertThat(log.descriptions).containsExactly(fields, fields);
    assertThat(log.readAs).isEqualTo(readAs);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          diary.txt => 2025-03-04 09:00 Woke late|2025-03-05 09:00 Rain|2025-03-06 09:00 Sun
          diary.txt => 2025-03-04 09:00:00|It rained.||2025-03-05 09:00:00|It did not.|2025-03-06 09:00:00|Fog.
          diary.txt => Mar 4 09:00 Team notes: none|Mar 5 09:00 Team notes: few|Mar 6 09:00 Team notes: many
          sales.txt => 2025-03-04 09:00:00,ann,3|2025-03-04 09:00:01,bo,4|2025-03-04 09:00:02,cy,5
          sales.txt => 2025-03-04 09:00:00\tann|2025-03-04 09:00:01\tbo|2025-03-04 09:00:02\tcy
          probe.dat => 2025-03-04 09:00:00 1.5|2025-03-04 09:00:01 1.6|2025-03-04 09:00:02 1.7
          film.txt => 1|00:00:01,000 --> 00:00:02,000|Hello||2|00:00:03,000 --> 00:00:04,000|Bye
          talk.txt => [00:00:01] Ann: hello|[00:00:02] Bo: hello|[00:00:03] Ann: bye
          ChangeLog => 2025-03-04  Ann  <a@example.com>||\t* a.c: Mend.|2025-03-03  Bo  <b@example.com>
          README => Run it.|It prints:|2025-03-04 09:00:00 INFO up|2025-03-04 09:00:01 INFO on|That is all.|Bye.
          notes.md => 2025-03-04 09:00:00 INFO up|2025-03-04 09:00:01 INFO on
          settings => CC=gcc LEVEL=2|CC=clang LEVEL=3
          build.log => Compiling|Linking
          """)
  void leavesOtherTextWhole(String name, String lines) throws IOException {
    assertThat(read(name, lines.replace('|', '\n')).documents)
        .singleElement()
        .satisfies(document -> assertThat(document.id()).isEqualTo(name));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          node1.txt => 2025-03-04 09:00:00 ERROR a|Fault|\tat b => log
          node1 => 2025-03-04 09:00:00 a|2025-03-04 09:00:01 b|2025-03-04 09:00:02 c => log
          web.2 => Starting|level=info msg=a|level=warn msg=b => logfmt
          secure => Mar  4 09:00:00 web1 sshd[1]: a => syslog
          dump.txt => Starting|{"a":1}|{"a":2}|{"a":3} => JSON Lines
          """)
  void knowsAClearLogUnderAnyName(String name, String lines, String readAs) throws IOException {
    assertThat(read(name, lines.replace('|', '\n')).readAs).isEqualTo(readAs);
  }

  @Test
  void anEventHasTheLinesUpToTheNextWithATimeOfAnyLayout() throws IOException {
    String text =
        "\nShop 1.4\n2025-03-04 05:06:07 ERROR a\r\nBoom\r\n\r\n\tat b\n\n"
            + "::1 - - [04/Mar/2025:05:06:08 +0000] \"-\" 400 0\n2025-03-04 05:06:09 INFO c";
    for (byte[] bytes : List.of(text.getBytes(UTF_8), text.getBytes(UTF_16))) {
      Described log = read("a.log.1", bytes, ReadOptions.DEFAULTS);

      assertThat(log.clean())
          .containsExactly(
              "a.log.1#L2=Shop 1.4",
              "a.log.1#L3=2025-03-04 05:06:07 ERROR a\nBoom\n\n\tat b",
              "a.log.1#L8=::1 - - [04/Mar/2025:05:06:08 +0000] \"-\" 400 0",
              "a.log.1#L9=2025-03-04 05:06:09 INFO c");
      assertThat(log.descriptions.get(0)).isEmpty();
    }
  }

  @Test
  void aRequestWithALongUserNameIsAnEventOfItsOwn() throws IOException {
    String request = " [04/Mar/2025:05:06:07 +0000] \"-\" 401 -\n";
    String user = "u".repeat(2000);

    assertThat(read("a.log", "::1 - -" + request + "::1 - " + user + request).descriptions)
        .containsExactly(
            "time=2025-03-04T05:06:07Z client=::1 status=401",
            "time=2025-03-04T05:06:07Z client=::1 user=" + user + " status=401");
  }

  @Test
  void anEmptyLogHasNoDocument() throws IOException {
    assertThat(read("a.log", "").clean()).isEmpty();
    assertThat(read("a.log-20250304", "\n").clean()).isEmpty();
    assertThat(read("a.txt", "").documents).hasSize(1);
  }

  @Test
  void aQuotedLineWithATimeThatCannotBeReadStaysInItsEvent() throws IOException {
    String event = "2025-03-04 05:06:07 ERROR a\n";
    String quoted = "05:06:07.089 [main] INFO b\n01/02/20 10:00:00 c\ntime=5ms n=1\n";

    assertThat(read("a.log", event + event + quoted).descriptions)
        .hasSize(2)
        .containsOnly("time=2025-03-04T05:06:07Z level=ERROR");
  }

  @Test
  void aLongEventGoesOnWithTheSameFields() throws IOException {
    String half = "x".repeat(Events.MOST_BYTES / 2) + "\n";
    String text =
        "2025-03-04 05:06:07 ERROR a\n" + half + half + "y" + half.strip().repeat(3) + "\nz";

    Described log = read("a.log", text);

    assertThat(log.documents)
        .extracting(d -> d.id())
        .containsExactly("a.log#L1", "a.log#L3", "a.log#L4", "a.log#L5");
    assertThat(log.descriptions).containsOnly("time=2025-03-04T05:06:07Z level=ERROR");
  }

  @Test
  void theLinesAfterOneThatIsSkippedKeepItsTime() throws IOException {
    String text = "2025-03-04 05:06:07 INFO a\n2025-03-04 05:06:08 ERROR café\n\tat b\n";

    Described log = read("a.log", text.getBytes(ISO_8859_1), ReadOptions.DEFAULTS);

    assertThat(log.skipped()).containsExactly("a.log#L2: undecodable");
    assertThat(log.texts().get(1)).isEqualTo("a.log#L3=\tat b");
    assertThat(log.descriptions.get(1)).isEqualTo("time=2025-03-04T05:06:08Z level=ERROR");
  }

  @Test
  void coloursAreInNoValue() throws IOException {
    String line = "\33[2m2025-03-04T05:06:07Z\33[0m \33[31mERROR\33[0m a\n";
    String fields = "time=2025-03-04T05:06:07Z level=ERROR";
    String pattern = "^(?<time>\\S+) (?<level>\\S+)";

    assertThat(read("a.log", line).descriptions).containsExactly(fields);
    for (Unit unit : List.of(Unit.LINE, Unit.EVENT)) {
      assertThat(
              read("a", line.getBytes(UTF_8), options(unit, pattern, Conventions.NONE))
                  .descriptions)
          .containsExactly(fields);
    }
    assertThat(read("a.jsonl", "{\"level\":\"\\u001b[31mwarn\\u001b[0m\"}").descriptions)
        .containsExactly("level=warn");
  }

  @Test
  void aPatternsTimeMustHoldATimeToStartAnEvent() throws IOException {
    byte[] text =
        "2025-03-04T05:06:07Z ERROR a\norg.h2.Fault: b\n2025-03-04T05:06:08Z INFO c"
            .getBytes(UTF_8);

    Described log =
        read("a", text, options(null, "^(?<time>\\S+) (?<level>\\S+)", Conventions.NONE));
    Described added = read("a", text, options(Unit.EVENT, " (?<last>\\w)$", Conventions.NONE));

    assertThat(log.documents).extracting(d -> d.id()).containsExactly("a#L1", "a#L3");
    assertThat(added.descriptions.get(0)).isEqualTo("time=2025-03-04T05:06:07Z level=ERROR last=a");
  }

  @Test
  void optionsSettleWhatTimesLeaveOut() throws IOException {
    assertThat(
            times(
                "2025-03-04 05:06:07 IST [1] LOG: a",
                new Conventions(null, null, "Asia/Kolkata", null)))
        .containsExactly("2025-03-03T23:36:07Z");
    assertThat(times("04/03/25 05:06:07 a", new Conventions(DateOrder.MDY, null, "+01:00", null)))
        .containsExactly("2025-04-03T04:06:07Z");
    assertThat(times("04/03/2025 05:06:07 a\n13/03/2025 05:06:07 b", Conventions.NONE))
        .containsExactly("2025-03-04T05:06:07Z", "2025-03-13T05:06:07Z");
    assertThat(
            times(
                "I1231 23:59:59.0 1 a.go:1] a\nI0101 00:00:01.0 1 a.go:1] b",
                new Conventions(null, null, null, 2019)))
        .containsExactly("2019-12-31T23:59:59Z", "2020-01-01T00:00:01Z");
  }

  @Test
  void partialLinesAreJoinedForEachStreamEvenWithinACharacter() throws IOException {
    String text =
        """
        2025-03-04T05:06:07Z stdout P {"a":"caf\303
        2025-03-04T05:06:08Z stderr F other
        2025-03-04T05:06:09Z stdout F \251\\nb"}
        """;

    Described log = read("0.log", text.getBytes(ISO_8859_1), ReadOptions.DEFAULTS);

    assertThat(log.clean())
        .containsExactly("0.log#L1=café\nb\nstdout\n2025-03-04T05:06:07Z", "0.log#L2=other");
  }

  @Test
  void jsonLinesBelowABannerAreRecords() throws IOException {
    Described log = read("a.log", "Shop 1.4\n{\"a\":1}\n{\"a\":2}\n");

    assertThat(log.clean()).containsExactly("a.log#L1=Shop 1.4", "a.log#L2=1", "a.log#L3=2");
    assertThat(log.readAs).isEqualTo("JSON Lines");
  }

  private static List<String> times(String text, Conventions conventions) throws IOException {
    return read("a.log", text.getBytes(UTF_8), options(null, null, conventions))
        .descriptions
        .stream()
        .map(fields -> fields.split(" ", -1)[0].substring("time=".length()))
        .toList();
  }

  private static ReadOptions options(Unit unit, String pattern, Conventions conventions) {
    return new ReadOptions(
        unit, null, null, List.of(), "", null, List.of(), pattern, null, null, conventions);
  }

  private static Described read(String name, String text) throws IOException {
    return read(name, text.getBytes(UTF_8), ReadOptions.DEFAULTS);
  }

  private static Described read(String name, byte[] bytes, ReadOptions options) throws IOException {
    var sink = new Described();
    READING.reader.read(
        FileSlice.of(READING.upload(name, bytes)),
        options.forFileOf(Instant.parse("2025-06-01T00:00:00Z")),
        sink);
    return sink;
  }
}
