package io.termdex.benchmark.input;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** DuckDB in memory, on all cores. It uses only the extensions that its jar carries. */
public final class DuckDb implements AutoCloseable {
  private final Connection connection;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  public DuckDb() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    connection = DriverManager.getConnection("jdbc:duckdb:", settings);
  }

  public static String literal(Object text) {
    return "'" + text.toString().replace("'", "''") + "'";
  }

  public void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** Runs a query, which is prepared only the first time, and returns its rows as text. */
  public List<List<String>> rows(String sql) throws SQLException {
    if (!prepared.containsKey(sql)) {
      prepared.put(sql, connection.prepareStatement(sql));
    }
    List<List<String>> rows = new ArrayList<>();
    try (ResultSet result = prepared.get(sql).executeQuery()) {
      int width = result.getMetaData().getColumnCount();
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= width; column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
