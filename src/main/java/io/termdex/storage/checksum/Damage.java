package io.termdex.storage.checksum;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.IndexNotFoundException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The damaged files that this instance has come across. Each is logged once, and counted until the
 * check that found it passes. Safe for many threads.
 */
public final class Damage {
  private static final Logger log = LoggerFactory.getLogger(Damage.class);

  private final Map<String, String> messageByCheck = new HashMap<>();

  /** Names the file, if the failure was caused by one that is damaged or missing. */
  public static Optional<String> describe(Throwable failure) {
    // Lucene's outer exceptions blame a folder, or the file that referred to the damaged one.
    return ExceptionUtils.stream(failure)
        .filter(NoSuchFileException.class::isInstance)
        .findFirst()
        .map(missing -> missing.getMessage() + " (it is missing)")
        .or(
            () ->
                ExceptionUtils.stream(failure)
                    .filter(Damage::isDamage)
                    .reduce((outer, inner) -> inner)
                    .map(Throwable::getMessage));
  }

  /** What users are told of a damaged file. */
  public static String advice(String description) {
    return "A stored file is damaged or missing: %s. Restore it, as docs/operations.md describes, or send the documents again."
        .formatted(description);
  }

  /**
   * Runs a check, and records whether it found damage. Any other failure is thrown.
   *
   * @param check names what is being read, by its path in storage
   */
  public void check(String check, IORunnable reading) throws IOException {
    try {
      reading.run();
      passed(check);
    } catch (IOException failure) {
      if (!found(check, failure)) {
        throw failure;
      }
    }
  }

  /**
   * Takes note of a failure, if it is damage, and says whether it was.
   *
   * @param check names what was being read, by its path in storage
   */
  public boolean found(String check, Throwable failure) {
    Optional<String> description = describe(failure);
    description.ifPresent(message -> found(check, message));
    return description.isPresent();
  }

  private synchronized void found(String check, String message) {
    if (!messageByCheck.containsValue(message)) {
      log.warn("Damaged or missing: {}. Clean-up keeps the files that go with it.", message);
    }
    messageByCheck.put(check, message);
  }

  public synchronized void passed(String check) {
    messageByCheck.remove(check);
  }

  public synchronized boolean hasFailed(String check) {
    return messageByCheck.containsKey(check);
  }

  /** The checks under a folder that have failed and not passed since. */
  public synchronized List<String> failedUnder(String folder) {
    return messageByCheck.keySet().stream().filter(check -> check.startsWith(folder)).toList();
  }

  /** One description for each damaged file. */
  public synchronized List<String> files() {
    return messageByCheck.values().stream().distinct().sorted().toList();
  }

  private static boolean isDamage(Throwable failure) {
    return failure instanceof DamagedFileException
        || failure instanceof CorruptIndexException
        || failure instanceof IndexNotFoundException
        || failure instanceof IndexFormatTooOldException
        || failure instanceof IndexFormatTooNewException
        // These are Lucene's words for a file that was cut short. A dropped connection has others.
        || (failure instanceof EOFException && failure.toString().contains("past EOF"));
  }
}
