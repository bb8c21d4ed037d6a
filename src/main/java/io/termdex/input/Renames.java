package io.termdex.input;

import io.termdex.index.manifest.ImportLog;
import io.termdex.source.Contents;
import io.termdex.source.fs.Checkpoint;
import io.termdex.source.fs.InputFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.apache.lucene.util.IOConsumer;
import org.apache.lucene.util.IOUtils;

/**
 * Finds, by their content, the imported files that now have another name: moved, copied and
 * truncated, or compressed, and perhaps longer than they were.
 */
final class Renames implements Closeable {
  /**
   * How many departed files are held in memory at once. If there are more, the arrivals are read
   * once for each round.
   */
  private static final int DEPARTURES_IN_A_ROUND = 50_000;

  private final Contents contents;
  private final ChangeSet arrivals;

  /** Each is a rename whose new name is not known yet. */
  private final ChangeSet departures;

  private final Set<String> newNames = new HashSet<>();

  /**
   * One round's departures, by the hash of their first bytes, or with no checkpoint by their stamp.
   */
  private final Map<Long, List<Change.Rename>> candidates = new HashMap<>();

  private final NavigableSet<Integer> headLengths = new TreeSet<>();
  private long arrivalCount;

  Renames(Contents contents, Path scratch) {
    this.contents = contents;
    this.arrivals = new ChangeSet(scratch);
    this.departures = new ChangeSet(scratch);
  }

  /** Notes a file that will be read from its start. */
  void arrived(InputFile file) throws IOException {
    arrivals.add(new Change.Read(file));
    arrivalCount++;
  }

  boolean hasArrivals() {
    return arrivalCount > 0;
  }

  /** Call it after the last arrival. */
  MovedIn movedIn() throws IOException {
    var movedIn = new MovedIn(arrivalCount);
    try (ChangeSet.Reader rest = arrivals.read()) {
      while (rest.next() instanceof Change.Read arrival) {
        movedIn.add(arrival.file());
      }
    }
    return movedIn;
  }

  /** Notes an imported file that is no longer under its name. */
  void departed(ImportLog.Entry entry, boolean isGone) throws IOException {
    departures.add(new Change.Rename(entry, "", isGone));
  }

  /** Hands on each rename. */
  void find(Fingerprints fingerprints, IOConsumer<Change.Rename> changes) throws IOException {
    if (hasArrivals() && !departures.isEmpty()) {
      try (ChangeSet.Reader rest = departures.read()) {
        while (loadRound(rest, fingerprints)) {
          matchArrivals(changes);
        }
      }
    }
  }

  private boolean loadRound(ChangeSet.Reader rest, Fingerprints fingerprints) {
    candidates.clear();
    headLengths.clear();
    int count = 0;
    while (count < DEPARTURES_IN_A_ROUND && rest.next() instanceof Change.Rename departure) {
      count++;
      Checkpoint read = departure.entry().checkpoint();
      if (read != null) {
        headLengths.add((int) Math.min(read.length(), Checkpoint.WINDOW));
      }
      long key = read == null ? fingerprints.stamp(departure.entry()) : read.head();
      candidates.computeIfAbsent(key, absent -> new ArrayList<>(1)).add(departure);
    }
    return count > 0;
  }

  private void matchArrivals(IOConsumer<Change.Rename> changes) throws IOException {
    try (ChangeSet.Reader rest = arrivals.read()) {
      while (!candidates.isEmpty() && rest.next() instanceof Change.Read arrival) {
        InputFile file = arrival.file();
        if (newNames.contains(file.source())) {
          continue;
        }
        for (Change.Rename earlier : takeEarlierNames(file)) {
          if (!earlier.entry().source().equals(file.source())) {
            if (!isLeftBehind(earlier)) {
              newNames.add(file.source());
            }
            changes.accept(new Change.Rename(earlier.entry(), file.source(), earlier.isGone()));
          }
        }
      }
    }
  }

  /**
   * Removes and returns the departed names of an arrived file, if it has any. If it starts with the
   * content of several files, the longest is taken. Names that only hold lines which earlier
   * renames left behind are all taken, and come first: none of them may stand in for the file's
   * last name.
   */
  private List<Change.Rename> takeEarlierNames(InputFile file) throws IOException {
    byte[] head = headLengths.isEmpty() ? new byte[0] : contents.head(file);
    List<Change.Rename> names = new ArrayList<>();
    List<Change.Rename> last = List.of();
    for (int length : headLengths.headSet(head.length, true).descendingSet()) {
      long key = Checkpoint.hash(head, 0, length);
      names.addAll(takeLeftBehind(key, file));
      last = last.isEmpty() ? take(key, file) : last;
    }
    names.addAll(last.isEmpty() ? take(Fingerprints.stamp(file), file) : last);
    return names;
  }

  private List<Change.Rename> takeLeftBehind(long key, InputFile file) throws IOException {
    List<Change.Rename> names = new ArrayList<>();
    for (var rest = candidates.getOrDefault(key, List.of()).iterator(); rest.hasNext(); ) {
      Change.Rename candidate = rest.next();
      if (isLeftBehind(candidate) && livesOnIn(candidate.entry(), file)) {
        names.add(candidate);
        rest.remove();
      }
    }
    return names;
  }

  private static boolean isLeftBehind(Change.Rename departure) {
    return departure.entry().state() == ImportLog.State.LEFT_BEHIND;
  }

  private List<Change.Rename> take(long key, InputFile file) throws IOException {
    List<Change.Rename> alike = candidates.get(key);
    if (alike == null) {
      return List.of();
    }
    // Many files may begin alike. One that was only moved still has its length and time. If an
    // import saw both a log and the copy that was being made of it, the copy is the one to remove:
    // the log's old lines go anyway when its name is read again.
    long stamp = Fingerprints.stamp(file);
    alike.sort(
        Comparator.comparing((Change.Rename rename) -> rename.entry().stamp() != stamp)
            .thenComparing(rename -> !rename.entry().tag().equals(file.tag()))
            .thenComparing(rename -> !rename.isGone())
            .thenComparingLong(rename -> -lengthOf(rename.entry())));
    for (Change.Rename candidate : alike) {
      if (livesOnIn(candidate.entry(), file)) {
        List<Change.Rename> names =
            alike.stream().filter(other -> areOneFile(candidate.entry(), other.entry())).toList();
        alike.removeAll(names);
        if (alike.isEmpty()) {
          candidates.remove(key);
        }
        return names;
      }
    }
    return List.of();
  }

  /**
   * An entry that a rename left behind loses that state if one of its lines is deleted. If only it
   * were matched, all the file's other lines would stay under the second name too.
   */
  private static boolean areOneFile(ImportLog.Entry one, ImportLog.Entry other) {
    return one.source().equals(other.source())
        || (!one.tag().isEmpty()
            && one.tag().equals(other.tag())
            && one.stamp() == other.stamp()
            && one.checkpoint() != null
            && other.checkpoint() != null
            && one.checkpoint().hasContentOf(other.checkpoint()));
  }

  private static long lengthOf(ImportLog.Entry entry) {
    return entry.checkpoint() == null ? 0 : entry.checkpoint().length();
  }

  private boolean livesOnIn(ImportLog.Entry entry, InputFile file) throws IOException {
    Checkpoint read = entry.checkpoint();
    if (read == null) {
      // It has the file's length and time, and publishing will compare their documents.
      return true;
    }
    // A few words may start another file by chance, so a short file must match in full. That is not
    // asked of one that was read line by line, or is the same inode.
    boolean mayHaveGrown =
        read.length() >= Checkpoint.WINDOW
            || (read.resume() != null && read.length() > 0)
            || (!entry.tag().isEmpty() && entry.tag().equals(file.tag()));
    return mayHaveGrown ? contents.startsWith(file, read) : contents.hasContent(file, read);
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(arrivals, departures);
  }
}
