package io.termdex.input;

import io.termdex.source.document.Skip;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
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
  @Override
  public void close() throws IOException {
    changes.close();
  }
}
