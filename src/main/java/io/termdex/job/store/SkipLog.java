package io.termdex.job.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.job.view.JobId;
import io.termdex.job.view.JobView;
import io.termdex.segment.documents.DocumentFile;
import io.termdex.source.document.Origin;
import io.termdex.source.document.Skip;
import io.termdex.source.document.SkipQuota;
import io.termdex.storage.Storage;
import io.termdex.storage.StorageWriter;
import io.termdex.storage.checksum.Compressed;
import io.termdex.storage.checksum.DamagedFileException;
import io.termdex.storage.checksum.Json;
import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/** Counts all that one job left out, and lists what a {@link SkipQuota} admits. */
public final class SkipLog implements Closeable {
  private static final int SHOWN_WITH_JOB = 20;

  /**
   * One line of the log.
   *
   * @param origin the file that a retry should read again; null if that would not help
   */
  public record LoggedSkip(JobView.Skipped skipped, @Nullable Origin origin) {
    private SkippedFile toRetry(Origin file) {
      String document = skipped.document();
      boolean isEntry = document.startsWith(file.file() + Origin.ENTRY_MARK);
      String number =
          DocumentFile.isNumberedIn(document, file.file())
              ? document.substring(file.idOf(1).length() - 1)
              : "0";
      return new SkippedFile(file, skipped.code(), NumberUtils.toLong(number), isEntry);
    }
  }

  /**
   * A file that was skipped, or that lost lines, for one cause.
   *
   * @param line the first that it lost; 0 if it was skipped whole
   * @param standsForEntries whether it is an archive that is listed whole because the list was
   *     full, as versions before 3.0.0 did
   */
  public record SkippedFile(Origin origin, String code, long line, boolean standsForEntries) {
    /** Whether a name is that of the file, of one of its lines, or of the archive that holds it. */
    public boolean isNamed(String name) {
      return name.equals(origin.file())
          || name.equals(origin.source())
          || DocumentFile.isNumberedIn(name, origin.file());
    }
  }

  private final Path file;
  private final SkipQuota quota = new SkipQuota();
  private @Nullable Writer out;
  private long count;
  private long listed;

  public SkipLog(Path scratch, JobId job) {
    file = scratch.resolve("skipped-" + job);
  }

  /** Part of a job's stored log. */
  public static List<JobView.Skipped> page(Storage storage, JobId job, long offset, int limit)
      throws IOException {
    return read(
        storage,
        job,
        lines -> lines.skip(offset).limit(limit).map(line -> parse(line).skipped()).toList());
  }

  /**
   * The skips that a job's record shows. The job has taken effect by now, so a damaged log is shown
   * as a skip and does not keep the job from ending.
   */
  public static List<JobView.Skipped> firstOf(Storage storage, JobId job) throws IOException {
    try {
      return page(storage, job, 0, SHOWN_WITH_JOB);
    } catch (DamagedFileException | NoSuchFileException e) {
      JobView.Failure damage = JobFailedException.describe(e);
      return List.of(new JobView.Skipped("", damage.code(), damage.detail()));
    }
  }

  /**
   * The sources that a job skipped whole: the first 20, and after those the first for each further
   * cause.
   */
  public static List<JobView.Skipped> wholeSources(Storage storage, JobId job) throws IOException {
    Set<String> causes = new HashSet<>();
    List<JobView.Skipped> found = new ArrayList<>();
    return read(
        storage,
        job,
        lines -> {
          lines
              .map(SkipLog::parse)
              .filter(
                  entry ->
                      entry.origin() != null
                          && entry.origin().source().equals(entry.skipped().document()))
              .map(LoggedSkip::skipped)
              .filter(skip -> causes.add(skip.code()) || found.size() < SHOWN_WITH_JOB)
              .forEachOrdered(found::add);
          return found;
        });
  }

  /** The files of a job's stored log that reading again might mend. */
  public static List<SkippedFile> retryable(Storage storage, JobId job) throws IOException {
    return read(
        storage,
        job,
        lines -> {
          Map<List<Object>, SkippedFile> byFileAndCause = new LinkedHashMap<>();
          lines
              .map(SkipLog::parse)
              .forEach(
                  entry -> {
                    Origin file = entry.origin();
                    if (file != null) {
                      SkippedFile skip = entry.toRetry(file);
                      byFileAndCause.merge(
                          List.of(file, skip.code()),
                          skip,
                          BinaryOperator.minBy(Comparator.comparingLong(SkippedFile::line)));
                    }
                  });
          return List.copyOf(byFileAndCause.values());
        });
  }

  public void add(Skip skip) throws IOException {
    count++;
    if (quota.admits(skip)) {
      String document = skip.origin().idOf(skip.line());
      add(
          new LoggedSkip(
              new JobView.Skipped(document, skip.code(), skip.detail(), skip.sample()),
              skip.origin()));
    }
  }

  /** Counts skips that a task did not list. It did list one skip of each file. */
  public void addUnlisted(long skips) {
    count += skips;
  }

  /**
   * Adds a document that was read, and then dropped in favour of another. A retry would not help.
   */
  public void addLoser(String document, String code, String detail) throws IOException {
    count++;
    if (quota.takePlace()) {
      add(new LoggedSkip(new JobView.Skipped(document, code, detail), null));
    }
  }

  public long count() {
    return count;
  }

  /** Makes the log durable, unless it is empty. */
  public void store(StorageWriter writer, JobId job) throws IOException {
    if (listed < count) {
      String detail =
          "The list is cut: %d more were skipped. A retry reads their files too."
              .formatted(count - listed);
      add(new LoggedSkip(new JobView.Skipped("", "list_cut", detail), null));
    }
    if (out != null) {
      out.flush();
      writer.replace(
          JobStore.skipped(job),
          stored -> {
            try (OutputStream compressed = Compressed.onto(stored)) {
              Files.copy(file, compressed);
            }
          });
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(out, () -> Files.deleteIfExists(file));
  }

  private void add(LoggedSkip entry) throws IOException {
    if (out == null) {
      out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(file), UTF_8));
    }
    out.append(Json.MAPPER.writeValueAsString(entry)).append('\n');
    listed++;
  }

  private static LoggedSkip parse(String line) {
    return Json.MAPPER.readValue(line, LoggedSkip.class);
  }

  private static <T> T read(Storage storage, JobId job, Function<Stream<String>, T> function)
      throws IOException {
    String path = JobStore.skipped(job);
    String format1 = JobStore.folder(job) + "/skipped";
    boolean isFormat1 = !storage.exists(path) && storage.exists(format1);
    InputStream text = isFormat1 ? storage.open(format1) : Compressed.open(storage, path);
    try (var in = new BufferedReader(new InputStreamReader(text, UTF_8))) {
      return function.apply(in.lines());
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (JacksonException e) {
      throw new DamagedFileException(storage, isFormat1 ? format1 : path, "it is not JSON");
    }
  }
}
