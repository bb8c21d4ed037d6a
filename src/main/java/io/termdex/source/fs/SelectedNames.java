package io.termdex.source.fs;

import io.termdex.RefusedException;
import io.termdex.source.document.Origin;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.lucene.util.IOSupplier;

/**
 * Says which ids, sources or source prefixes a name in a request selects.
 *
 * <p>A name selects what is stored under that name, as typed. A name that is a URI or an absolute
 * path also selects what was read from that path. For example, {@code /logs/a.txt} selects an
 * upload of that name, and also the imported file {@code hdfs://nn:8020/logs/a.txt}.
 */
public final class SelectedNames {
  private static final Pattern URI_OR_ABSOLUTE_PATH =
      Pattern.compile("(?i)((file|hdfs|s?webhdfs|viewfs|s3a):)?/");

  /** A file system alone, such as {@code hdfs://nn}, whose last part is a host and not a file. */
  private static final Pattern FILE_SYSTEM = Pattern.compile("[^/]*//[^/]*");

  private final IOSupplier<Configuration> conf;

  /** Hadoop's settings take long to load, and only a name that looks like a path needs them. */
  public SelectedNames(IOSupplier<Configuration> conf) {
    this.conf = conf;
  }

  /** Returns each name as typed, followed by the id of its path if that is different. */
  public List<String> of(List<String> names) throws IOException {
    Set<String> selected = new LinkedHashSet<>();
    for (String name : names) {
      selected.add(name);
      otherSpelling(name).ifPresent(selected::add);
    }
    return List.copyOf(selected);
  }

  /** The id of the path that a name stands for, unless it is no path or is spelled so already. */
  public Optional<String> otherSpelling(String name) throws IOException {
    return URI_OR_ABSOLUTE_PATH.matcher(name).lookingAt()
        ? idOfPath(name).filter(id -> !id.equals(name))
        : Optional.empty();
  }

  /**
   * Normalizes the folder only. The rest stays as typed, because it may be half of a file's name,
   * or the name of an entry in an archive.
   */
  private Optional<String> idOfPath(String name) throws IOException {
    int entry = name.indexOf(Origin.ENTRY_MARK);
    int folderEnd = name.lastIndexOf('/', entry < 0 ? name.length() : entry) + 1;
    try {
      Location path =
          FILE_SYSTEM.matcher(name).matches()
              ? Location.parse(name, conf.get())
              : Location.parse(name.substring(0, folderEnd), conf.get())
                  .child(name.substring(folderEnd));
      return Optional.of(path.toString());
    } catch (RefusedException unreadablePath) {
      return Optional.empty(); // Nothing can have been read from there.
    }
  }
}
