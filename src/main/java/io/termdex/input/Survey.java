package io.termdex.input;

import io.termdex.source.document.Origin;
import io.termdex.source.document.Skip;
import java.io.Closeable;
import java.io.IOException;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a look at a mirror's paths has shown.
 *
 * @param changesIndex whether the changes are worth a job
 * @param unreadable the first few files and folders that cannot be read, and will not be tried
 * @param forbidden the first folder that could not be listed, if any
 */
public record Survey(
    ChangeSet changes, boolean changesIndex, List<Skip> unreadable, @Nullable Skip forbidden)
    implements Closeable {
  private static final Pattern NUMBER_AT_END = Pattern.compile("#[LR](\\d{1,18})\\z");

  /**
   * Returns the ids, among those of these lines and entries, that the changes read again or remove.
   */
  public Set<String> affected(Collection<String> ids) throws IOException {
    Set<String> affected = new HashSet<>();
    if (!ids.isEmpty()) {
      try (ChangeSet.Reader reader = changes.read()) {
        reader.nextJob(
            change -> ids.stream().filter(id -> affects(change, id)).forEach(affected::add));
      }
    }
    return affected;
  }

  private static boolean affects(Change change, String id) {
    if (change instanceof Change.Read read) {
      return liesAfter(id, read.file().source(), read.file().linesBefore());
    }
    return change instanceof Change.Remove remove && liesAfter(id, remove.entry().source(), 0);
  }

  private static boolean liesAfter(String id, String source, long line) {
    Matcher number = NUMBER_AT_END.matcher(id);
    if (number.find() && id.substring(0, number.start()).equals(source)) {
      return Long.parseLong(number.group(1)) > line;
    }
    return id.startsWith(source + Origin.ENTRY_MARK) || id.startsWith(source + Origin.MAIL_MARK);
  }

  @Override
  public void close() throws IOException {
    changes.close();
  }
}
