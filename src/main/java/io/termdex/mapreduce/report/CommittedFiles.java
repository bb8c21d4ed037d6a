package io.termdex.mapreduce.report;

import io.termdex.mapreduce.task.Receipt;
import io.termdex.segment.AttemptNames;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.DamagedFileException;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Separates the files of a finished job's successful attempts from those that other attempts left,
 * by the tasks' {@link Receipt}s.
 */
final class CommittedFiles {
  private final Storage storage;
  private final String folder;
  private final Map<String, Long> present = new TreeMap<>();
  private final Map<String, Long> files = new TreeMap<>();

  /** The stored name of each report that counts, by its plain name. */
  private final Map<String, String> reports = new HashMap<>();

  CommittedFiles(Storage storage, String folder) throws IOException {
    this.storage = storage;
    this.folder = folder;
    for (Storage.Entry entry : storage.list(folder)) {
      if (!entry.folder()) {
        present.put(entry.name(), entry.length());
      }
    }
    Map<String, List<Storage.Entry>> receiptsByTask =
        storage.list(SegmentOutput.reportsFolder(folder)).stream()
            .filter(Receipt::isReceipt)
            .sorted(Comparator.comparingInt(receipt -> -AttemptNames.attempt(receipt.name())))
            .collect(Collectors.groupingBy(receipt -> AttemptNames.plain(receipt.name())));
    for (Receipt receipt :
        storage.readEach(List.copyOf(receiptsByTask.values()), this::firstWhole)) {
      files.putAll(receipt.files());
      receipt.reports().forEach(stored -> reports.put(AttemptNames.plain(stored), stored));
    }
  }

  /** The segment's files by their stored names, with their lengths. */
  Map<String, Long> files() {
    return files;
  }

  /** The paths of the files that failed or repeated attempts left. */
  List<String> strays() {
    return present.keySet().stream()
        .filter(name -> !files.containsKey(name))
        .map(name -> folder + "/" + name)
        .toList();
  }

  /** The path of a report. If no attempt that counts wrote it, there is no file at that path. */
  String report(String plainName) {
    return SegmentOutput.reportsFolder(folder) + "/" + reports.getOrDefault(plainName, plainName);
  }

  /**
   * Returns the newest of a task's receipts that is intact. Hadoop may start a mapper again when
   * its node is lost, and then kill it because the reducers have finished. That attempt may leave
   * half a receipt, so the one before it counts.
   */
  private Receipt firstWhole(List<Storage.Entry> receipts) throws IOException {
    try {
      return readWhole(receipts.get(0));
    } catch (DamagedFileException e) {
      if (receipts.size() == 1) {
        throw e;
      }
      return firstWhole(receipts.subList(1, receipts.size()));
    }
  }

  private Receipt readWhole(Storage.Entry entry) throws IOException {
    String path = SegmentOutput.reportsFolder(folder) + "/" + entry.name();
    Receipt receipt = Receipt.read(storage, path, entry.length());
    for (Map.Entry<String, Long> file : receipt.files().entrySet()) {
      if (!file.getValue().equals(present.get(file.getKey()))) {
        throw new DamagedFileException(
            storage, folder + "/" + file.getKey(), "it is missing, or its length has changed");
      }
    }
    return receipt;
  }
}
