package io.termdex.storage;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.UUID;

/**
 * A writer that prepares each change in a staging folder of its own, and applies it with one move.
 * So a change happens completely or not at all.
 *
 * <p>The folder also fences off an old writer. A lock cannot stop a process that was paused and
 * wakes up again. So the next writer removes the old one's staging folder, and all of the old one's
 * moves then fail.
 */
public abstract class StagingWriter implements StorageWriter {
  protected static final String FOLDER = "writer";
  private static final int BUFFER_BYTES = 64 * 1024;

  protected final String staging = FOLDER + "/" + UUID.randomUUID();
  private final Storage storage;

  protected StagingWriter(Storage storage) {
    this.storage = storage;
  }

  /** The staging folders of other writers, dead or alive. */
  protected final List<Storage.Entry> others() throws IOException {
    return storage.list(FOLDER).stream()
        .filter(entry -> entry.folder() && !staging.endsWith(entry.name()))
        .toList();
  }

  /**
   * Removes the staging folders of writers that are taken to be dead. That fences them off, and
   * discards their unfinished changes.
   */
  protected final void takeOver(List<Storage.Entry> predecessors) throws IOException {
    makeFolders(staging);
    for (Storage.Entry predecessor : predecessors) {
      delete(FOLDER + "/" + predecessor.name());
    }
    // If two writers start at once, at least one of them sees the other's folder here.
    if (!others().isEmpty()) {
      throw StorageLockedException.heldByAnother(storage.uri(""));
    }
  }

  @Override
  public final void create(String path, Content content) throws IOException {
    put(path, content, false);
  }

  @Override
  public final void replace(String path, Content content) throws IOException {
    put(path, content, true);
  }

  private void put(String path, Content content, boolean overwrite) throws IOException {
    staged(
        staged -> {
          try (OutputStream file = createDurably(staged)) {
            OutputStream buffered = new LeftOpen(file);
            content.writeTo(buffered);
            buffered.flush();
          }
          makeFolders(path.substring(0, Math.max(0, path.lastIndexOf('/'))));
          move(staged, path, overwrite);
        });
  }

  @Override
  public final void delete(String path) throws IOException {
    staged(
        staged -> {
          try {
            move(path, staged, true);
          } catch (IOException failure) {
            if (storage.exists(path)) {
              throw failure;
            }
            checkHeld();
          }
        });
  }

  @Override
  public final void checkHeld() throws IOException {
    if (!storage.exists(staging)) {
      throw StorageLockedException.lost(storage.uri(""));
    }
  }

  @Override
  public final void close() throws IOException {
    try {
      remove(staging);
    } finally {
      unlock();
    }
  }

  private interface Change {
    void applyThrough(String staged) throws IOException;
  }

  private void staged(Change change) throws IOException {
    String staged = staging + "/" + UUID.randomUUID();
    try {
      change.applyThrough(staged);
    } catch (IOException failure) {
      checkHeld();
      throw failure;
    } finally {
      removeIfPossible(staged);
    }
  }

  private void removeIfPossible(String staged) {
    try {
      remove(staged);
    } catch (IOException leftBehind) {
      // A leftover staged file is harmless, and the next writer removes it.
    }
  }

  /** Creates a file that is on disk once closed. Fails if its folder is missing. */
  protected abstract OutputStream createDurably(String path) throws IOException;

  protected abstract void makeFolders(String folder) throws IOException;

  /** Gives a file its new name, atomically and durably. Fails if that name's folder is missing. */
  protected abstract void move(String source, String target, boolean overwrite) throws IOException;

  protected abstract void remove(String path) throws IOException;

  protected abstract void unlock() throws IOException;

  /** Lets the content close its stream, as most encoders do, while the file itself stays open. */
  private static final class LeftOpen extends BufferedOutputStream {
    LeftOpen(OutputStream file) {
      super(file, BUFFER_BYTES);
    }

    @Override
    public void close() {}
  }
}
