package io.termdex.mapreduce.task;

import io.termdex.segment.AttemptNames;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.PagedOutput;
import io.termdex.storage.roots.Roots;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.lucene.store.IndexOutput;

/**
 * Commits a segment's tasks without renaming anything. Each attempt writes straight into the
 * segment's folder, under {@link AttemptNames names of its own}, and committing it stores a {@link
 * Receipt} for them. The service counts only the files of each task's last receipt, and removes the
 * others, so there is nothing to set up or to abort.
 *
 * <p>Hadoop makes one committer for each attempt, and one for the job.
 */
public class SegmentCommitter extends PathOutputCommitter {
  /** The folder, within a segment's, of what is needed only until the segment is published. */
  public static final String REPORTS = "reports";

  /** An empty file that says that every task has succeeded. */
  public static final String SUCCESS = REPORTS + "/_SUCCESS";

  private final Path folder;
  private final TaskAttemptContext attempt;
  private final Storage storage;
  private final Map<String, PagedOutput> files = new TreeMap<>();
  private final Set<String> reports = new TreeSet<>();

  /** What a job names as its {@link PathOutputCommitterFactory#COMMITTER_FACTORY_CLASS}. */
  public static final class Factory extends PathOutputCommitterFactory {
    @Override
    public PathOutputCommitter createOutputCommitter(Path output, TaskAttemptContext context)
        throws IOException {
      return new SegmentCommitter(output, context);
    }
  }

  public SegmentCommitter(Path folder, TaskAttemptContext attempt) throws IOException {
    super(folder, attempt);
    this.folder = folder;
    this.attempt = attempt;
    // Hadoop opens the output's file system later, without its secrets, and would share that one.
    this.storage = Roots.open(folder.toUri(), attempt.getConfiguration());
  }

  IndexOutput createFile(String plainName) throws IOException {
    var file = new PagedOutput(storage(), ownName(plainName));
    files.put(file.getName(), file);
    return file;
  }

  OutputStream createReport(String plainName) throws IOException {
    reports.add(ownName(plainName));
    return new BufferedOutputStream(storage().create(REPORTS + "/" + ownName(plainName)));
  }

  Storage storage() {
    return storage;
  }

  private String ownName(String plainName) {
    return AttemptNames.stored(plainName, attempt.getTaskAttemptID().getId());
  }

  @Override
  public boolean needsTaskCommit(TaskAttemptContext context) {
    return true;
  }

  @Override
  public void commitTask(TaskAttemptContext context) throws IOException {
    Map<String, Long> lengths = new TreeMap<>();
    files.forEach((name, file) -> lengths.put(name, file.storedLength()));
    TaskID task = attempt.getTaskAttemptID().getTaskID();
    String name = task.getTaskType().name().toLowerCase(Locale.ROOT) + "-" + task.getId();
    new Receipt(lengths, reports)
        .write(storage(), REPORTS + "/" + ownName(name + Receipt.EXTENSION));
  }

  @Override
  public void commitJob(JobContext job) throws IOException {
    try {
      storage.create(SUCCESS).close();
    } catch (FileAlreadyExistsException repeated) {
      // An earlier ApplicationMaster has got this far.
    }
  }

  @Override
  public boolean isCommitJobRepeatable(JobContext job) {
    return true;
  }

  @Override
  public Path getOutputPath() {
    return folder;
  }

  @Override
  public Path getWorkPath() {
    return folder;
  }

  @Override
  public void setupJob(JobContext job) {}

  @Override
  public void setupTask(TaskAttemptContext context) {}

  @Override
  public void abortTask(TaskAttemptContext context) {}
}
