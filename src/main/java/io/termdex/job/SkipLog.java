package io.termdex.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.segment.DocumentFile;
import io.termdex.source.Origin;
import io.termdex.source.Skip;
import io.termdex.storage.Json;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** All that one job left out. It can be millions of lines, so it is gathered on disk. */
final class SkipLog implements Closeable {
  /**
   * One line of the log.
   *
   * @param origin the file that a retry should read again; null if that would not help
   */
  record Entry(JobView.Skipped skipped, @Nullable Origin origin) {}

  private final Path file;
  private @Nullable Writer out;
  private long count;

  SkipLog(Path scratch, JobId job) {
    file = scratch.resolve("skipped-" + job);
  }

  /** Part of a job's stored log. */
  static List<JobView.Skipped> page(Storage storage, JobId job, long offset, int limit)
      throws IOException {
    return read(
        storage,
        job,
        lines -> lines.skip(offset).limit(limit).map(line -> parse(line).skipped()).toList());
  }

  /** Streams a job's stored log through a function. */
  static <T> T scan(Storage storage, JobId job, Function<Stream<Entry>, T> function)
      throws IOException {
    return read(storage, job, lines -> function.apply(lines.map(SkipLog::parse)));
  }

  void add(Skip skip) throws IOException {
    String document = DocumentFile.idOf(skip.origin().file(), skip.line());
    add(new Entry(new JobView.Skipped(document, skip.code(), skip.detail()), skip.origin()));
  }

  /** Adds a document that was read well, and then lost to another. */
  void addLoser(String document, String code, String detail) throws IOException {
    add(new Entry(new JobView.Skipped(document, code, detail), null));
  }

  long count() {
    return count;
  }

  /** Makes the log durable, unless it is empty. */
  void store(StorageWriter writer, JobId job) throws IOException {
    if (out != null) {
      out.flush();
      writer.replace(JobStore.skipped(job), stored -> Files.copy(file, stored));
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(out, () -> Files.deleteIfExists(file));
  }

  private void add(Entry entry) throws IOException {
    if (out == null) {
      out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
    }
    out.append(Json.MAPPER.writeValueAsString(entry)).append('\n');
    count++;
  }

  private static Entry parse(String line) {
    return Json.MAPPER.readValue(line, Entry.class);
  }

  private static <T> T read(Storage storage, JobId job, Function<Stream<String>, T> function)
      throws IOException {
    try (var in =
        new BufferedReader(new InputStreamReader(storage.open(JobStore.skipped(job)), UTF_8))) {
      return function.apply(in.lines());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}
