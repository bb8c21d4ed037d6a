package io.termdex.benchmark.tables;

import io.termdex.benchmark.input.Table;
import java.util.List;
import java.util.regex.Pattern;

/**
 * One question, as each side is asked it.
 *
 * @param request Termdex's route and parameters, not yet encoded
 * @param sql DuckDB's query of the view {@code t}. It has the columns of {@link Replies#rows}
 */
record Question(String name, String request, String sql) {
  private static final String PHRASE_COUNT =
      "SELECT count(*) FROM t WHERE contains(message, 'reset by peer')";

  private static final List<Question> OF_EVENTS =
      List.of(
          new Question(
              "address",
              "/terms/10.2.117.203?limit=1",
              "SELECT count(*) FROM t WHERE contains(message, '10.2.117.203')"),
          new Question("phrase", "/terms/reset by peer?limit=1", PHRASE_COUNT),
          new Question("phrase-search", "/search?q=\"reset by peer\"&snippets=false", PHRASE_COUNT),
          new Question(
              "phrase-in-field",
              "/search?q=message:\"reset by peer\"&snippets=false",
              PHRASE_COUNT),
          new Question(
              "common-word-by-host",
              "/counts?word=session&by=host&limit=1000",
              "SELECT host, count(*) FROM t WHERE contains(message, 'Session') GROUP BY ALL"),
          new Question(
              "errors-by-host",
              "/counts?filter=level:ERROR&by=host&limit=1000",
              "SELECT host, count(*) FROM t WHERE level = 'ERROR' GROUP BY ALL"),
          new Question(
              "by-hour",
              "/counts?by=time&interval=hour&limit=1000",
              "SELECT date_trunc('hour', time), count(*) FROM t GROUP BY ALL"),
          new Question(
              "range",
              "/search?q=bytes:[20000 TO 29999]&snippets=false",
              "SELECT count(*) FROM t WHERE bytes BETWEEN 20000 AND 29999"),
          new Question(
              "newest-errors",
              "/search?q=level:ERROR&sortBy=-time&limit=100&field=time&field=host&field=message"
                  + "&snippets=false",
              "SELECT time, host, message FROM t WHERE level = 'ERROR' ORDER BY time DESC LIMIT 100"),
          new Question(
              "sum-and-mean",
              "/counts?by=host&stat=sum:bytes&stat=mean:bytes&limit=1000",
              "SELECT host, count(*), sum(bytes), avg(bytes) FROM t GROUP BY ALL"),
          new Question(
              "p95",
              "/counts?by=level&stat=p95:bytes",
              "SELECT level, count(*), quantile_disc(bytes, 0.95) FROM t GROUP BY ALL"),
          new Question(
              "distinct",
              "/counts?by=level&stat=distinct:host",
              "SELECT level, count(*), count(DISTINCT host) FROM t GROUP BY ALL"),
          new Question(
              "two-fields",
              "/counts?by=host&by=level&limit=1000",
              "SELECT host, level, count(*) FROM t GROUP BY ALL"),
          new Question(
              "rare-word-by-host",
              "/counts?word=deadlock&by=host&limit=1000",
              "SELECT host, count(*) FROM t WHERE contains(message, 'deadlock') GROUP BY ALL"),
          new Question(
              "one-day-by-level",
              "/counts?filter=time:2026-11-15&by=level",
              "SELECT level, count(*) FROM t WHERE time >= '2026-11-15' AND time < '2026-11-16'"
                  + " GROUP BY ALL"),
          new Question(
              "rows-of-a-word",
              "/rows?word=deadlock&format=jsonl",
              "FROM t WHERE contains(message, 'deadlock')"),
          new Question(
              "error-rows",
              "/rows?filter=level:ERROR&format=jsonl",
              "FROM t WHERE level = 'ERROR'"),
          new Question("all-rows", "/rows?format=jsonl", "FROM t"));

  private static final List<Question> OF_ORDERS =
      List.of(
          new Question(
              "one-order",
              "/search?q=id:1004711&snippets=false",
              "SELECT count(*) FROM t WHERE id = 1004711"),
          new Question(
              "one-customer",
              "/counts?filter=customer:C1234&by=status&stat=sum:amount",
              "SELECT status, count(*), sum(amount) FROM t WHERE customer = 'C1234' GROUP BY ALL"),
          new Question(
              "revenue-by-month",
              "/counts?by=placed&interval=month&stat=sum:amount",
              "SELECT date_trunc('month', placed), count(*), sum(amount) FROM t GROUP BY ALL"),
          new Question(
              "top-customers",
              "/counts?by=customer&limit=5",
              "SELECT customer, count(*) FROM t GROUP BY ALL ORDER BY 2 DESC, 1 LIMIT 5"),
          new Question(
              "customers-by-country",
              "/counts?by=country&stat=distinct:customer",
              "SELECT country, count(*), count(DISTINCT customer) FROM t GROUP BY ALL"),
          new Question(
              "median-amount",
              "/counts?by=country&by=status&stat=p50:amount",
              "SELECT country, status, count(*), quantile_disc(amount, 0.5) FROM t GROUP BY ALL"),
          new Question(
              "coupons",
              "/counts?by=coupon&stat=mean:quantity&stat=max:amount",
              "SELECT coupon, count(*), avg(quantity), max(amount) FROM t WHERE coupon IS NOT NULL"
                  + " GROUP BY ALL"),
          new Question(
              "three-conditions",
              "/counts?filter=due:2025-06 AND amount:>=99.5 AND status:!=cancelled&by=country",
              "SELECT country, count(*) FROM t WHERE due >= '2025-06-01' AND due < '2025-07-01'"
                  + " AND amount >= 99.5 AND status != 'cancelled' GROUP BY ALL"),
          new Question(
              "subnet",
              "/counts?filter=client:10.1.7.0/24&by=country",
              "SELECT country, count(*) FROM t WHERE starts_with(client, '10.1.7.') GROUP BY ALL"),
          new Question(
              "street-by-status",
              "/counts?filter=street:\"Harbour Lane\"&by=status",
              "SELECT status, count(*) FROM t WHERE contains(street, 'Harbour Lane') GROUP BY ALL"),
          new Question(
              "largest-orders",
              "/search?q=country:SE&sortBy=-amount&limit=100&field=amount&snippets=false",
              "SELECT amount FROM t WHERE country = 'SE' ORDER BY amount DESC LIMIT 100"),
          new Question(
              "sorted-rows",
              "/rows?filter=status:returned AND country:NL&sortBy=placed&format=jsonl",
              "FROM t WHERE status = 'returned' AND country = 'NL' ORDER BY placed"));

  static List<Question> about(Table table) {
    return switch (table) {
      case EVENTS -> OF_EVENTS;
      case ORDERS -> OF_ORDERS;
    };
  }

  String route() {
    return request.substring(0, request.indexOf('?'));
  }

  String parameters() {
    return request.substring(request.indexOf('?') + 1);
  }

  /** Whether the answer is a file of records, and not a small table. */
  boolean takesRowsOut() {
    return route().equals("/rows");
  }

  /** The values of one of the request's parameters, in order. */
  List<String> parameter(String name) {
    return Pattern.compile("[?&]" + name + "=([^&]*)")
        .matcher(request)
        .results()
        .map(found -> found.group(1))
        .toList();
  }
}
