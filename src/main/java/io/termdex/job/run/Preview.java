package io.termdex.job.run;

import io.termdex.index.Index;
import io.termdex.job.store.JobRequest;
import io.termdex.source.document.Skip;
import io.termdex.source.fs.PathLister;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** What an import would find under its paths. Making one stores nothing, and leaves no job. */
public final class Preview {
  private boolean hasChanges;
  private @Nullable Skip forbidden;

  public Preview(PathLister lister, JobRequest.Add request, Index index) throws IOException {
    new Comparison(request, null, file -> hasChanges = true, this::take).run(lister, index);
  }

  /** Whether there is a file to read, or one has gone. */
  public boolean hasChanges() {
    return hasChanges;
  }

  /** The first folder that could not be listed, if any. */
  public @Nullable Skip forbidden() {
    return forbidden;
  }

  private void take(Leftovers.Note note) {
    hasChanges |= note.departure() != null && note.departure().isGone();
    if (forbidden == null
        && note.skip() != null
        && note.skip().code().equals("permission_denied")) {
      forbidden = note.skip();
    }
  }
}
