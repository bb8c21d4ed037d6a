package io.termdex.benchmark.input;

import static io.termdex.benchmark.input.DuckDb.literal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Locale;

/** Made-up tables. Each value is a hash of its row's number, so every run gets the same rows. */
public enum Table {
  /** Thirty days of a service's log, in the order of time. */
  EVENTS(
      """
      SELECT
        TIMESTAMP '2026-11-01' + to_milliseconds(n * 30 * 86400000 // $rows) AS time,
        CASE WHEN draw(n, 'level', 20) = 0 THEN 'ERROR' WHEN draw(n, 'level', 20) < 3 THEN 'WARN'
          WHEN draw(n, 'level', 20) < 6 THEN 'DEBUG' ELSE 'INFO' END AS level,
        'node' || draw(n, 'host', 200) AS host,
        draw(n, 'bytes', 100000) AS bytes,
        CASE draw(n, 'kind', 5)
          WHEN 0 THEN format('Connection from {}:{} was closed after {} ms: connection reset by peer',
            address(n), 1024 + draw(n, 'port', 60000), draw(n, 'ms', 2000))
          WHEN 1 THEN format('GET /api/v1/{}/{} from {} returned {} in {} ms for user{}',
            pick(n, 'noun', ['orders', 'invoices', 'images', 'reports']), draw(n, 'object', 1000000),
            address(n), pick(n, 'status', [200, 200, 200, 200, 304, 404, 500]), draw(n, 'ms', 2000),
            draw(n, 'user', 50000))
          WHEN 2 THEN format('Wrote block blk_{} to /data/disk{}/current in {} ms, as requested by user{}',
            draw(n, 'object', 1000000), draw(n, 'disk', 12), draw(n, 'ms', 2000), draw(n, 'user', 50000))
          WHEN 3 THEN format('Session {} was opened for user{} from peer {} over a new channel',
            draw(n, 'object', 1000000), draw(n, 'user', 50000), address(n))
          ELSE format('The {} job on shard {} handled {} entries in {} ms and then {}',
            pick(n, 'job', ['cleanup', 'backup', 'billing', 'indexing']), draw(n, 'shard', 512),
            draw(n, 'entries', 10000), draw(n, 'ms', 2000),
            CASE WHEN draw(n, 'rare', 200) = 0 THEN 'met a deadlock' ELSE pick(n, 'ending',
              ['reset its counters', 'went back to sleep', 'emptied the queue']) END)
        END AS message
      """),

  /** Three years of a shop's orders, in no order of time. */
  ORDERS(
      """
      SELECT
        1000000 + n AS id,
        TIMESTAMP '2024-01-01' + to_seconds(draw(n, 'placed', 3 * 365 * 86400)) AS placed,
        placed::DATE + 1 + draw(n, 'delay', 14)::INTEGER AS due,
        'C' || skewed(n, 'customer', 300000) AS customer,
        pick(n, 'country', ['DE', 'DE', 'DE', 'FR', 'FR', 'GB', 'GB', 'IT', 'ES', 'NL', 'PL', 'SE'])
          AS country,
        pick(n, 'status', ['delivered', 'delivered', 'delivered', 'delivered', 'delivered', 'shipped',
          'shipped', 'open', 'cancelled', 'returned']) AS status,
        1 + skewed(n, 'quantity', 20) AS quantity,
        ((99 + skewed(n, 'amount', 200000)) / 100)::DECIMAL(9, 2) AS amount,
        CASE WHEN draw(n, 'coupon', 8) = 0 THEN 'SAVE' || draw(n, 'code', 40) END AS coupon,
        address(n) AS client,
        format('{} {} {}', 1 + draw(n, 'house', 400),
          pick(n, 'street', ['Mill', 'Station', 'Church', 'Harbour', 'Orchard', 'Castle', 'Meadow']),
          pick(n, 'way', ['Road', 'Street', 'Lane', 'Square'])) AS street,
        concat_ws(' ',
          pick(n, 'colour', ['red', 'blue', 'green', 'black', 'white', 'grey', 'yellow']),
          pick(n, 'material', ['oak', 'steel', 'linen', 'glass', 'leather', 'bamboo']),
          pick(n, 'thing', ['chair', 'lamp', 'shelf', 'basket', 'mirror', 'stool', 'tray', 'clock']))
          AS item
      """);

  /** The kinds of file that DuckDB writes a table as, and the options for each. */
  public enum Format {
    JSONL("json, TIMESTAMPFORMAT '%Y-%m-%dT%H:%M:%S.%gZ'"),
    CSV("csv, TIMESTAMPFORMAT '%Y-%m-%dT%H:%M:%S.%gZ'"),
    PARQUET("parquet");

    private final String options;

    Format(String options) {
      this.options = options;
    }
  }

  private static final String MACROS =
      """
      CREATE MACRO draw(n, salt, bound) AS (hash(salt || n) % bound)::BIGINT;
      CREATE MACRO skewed(n, salt, bound) AS floor(bound * pow(draw(n, salt, 1000000) / 1e6, 3))::BIGINT;
      CREATE MACRO pick(n, salt, choices) AS choices[1 + draw(n, salt, len(choices))];
      CREATE MACRO address(n) AS
        concat_ws('.', 10, draw(n, 'a', 4), draw(n, 'b', 256), 1 + draw(n, 'c', 254));
      """;

  private final String columns;

  Table(String columns) {
    this.columns = columns;
  }

  /** Returns the table as one file in a folder. A file that an earlier run left there is reused. */
  @CanIgnoreReturnValue
  public Path file(Path folder, long rows, Format format) throws IOException, SQLException {
    Path file = folder.resolve((name() + "-" + rows + "." + format).toLowerCase(Locale.ROOT));
    if (!Files.exists(file)) {
      Path unfinished = folder.resolve("unfinished");
      try (DuckDb duckDb = new DuckDb()) {
        duckDb.execute(MACROS);
        duckDb.execute(
            "COPY (%s FROM range(%d) AS numbers(n)) TO %s (FORMAT %s)"
                .formatted(
                    columns.replace("$rows", Long.toString(rows)),
                    rows,
                    literal(unfinished),
                    format.options));
      }
      Files.move(unfinished, file);
    }
    return file;
  }
}
