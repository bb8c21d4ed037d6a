package io.termdex.job;

import io.termdex.storage.StorageWriter;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.lucene.util.IOConsumer;

/** A real writer whose changes to some paths throw, before or after they have been made. */
public final class FaultyWriter implements StorageWriter {
  private final StorageWriter real;
  private volatile String pathPart = "";
  private volatile boolean afterwards;
  private int faultsLeft;
  private volatile boolean hasFailed;
  public volatile IOException fault = new IOException("injected fault");

  /** Runs before each removal, and may throw. */
  public volatile IOConsumer<String> removing = path -> {};

  /**
   * Whether a change that threw is made at the last moment allowed, as one that timed out may be.
   */
  public volatile boolean arrivesLate;

  private final Queue<Change> late = new ConcurrentLinkedQueue<>();

  private interface Change {
    void make() throws IOException;
  }

  public FaultyWriter(StorageWriter real) {
    this.real = real;
  }

  public boolean hasFailed() {
    return hasFailed;
  }

  public synchronized void fail(String pathPart, boolean afterwards, int times) {
    this.pathPart = pathPart;
    this.afterwards = afterwards;
    this.faultsLeft = times;
  }

  @Override
  public void create(String path, Content content) throws IOException {
    change(path, () -> real.create(path, content));
  }

  @Override
  public void replace(String path, Content content) throws IOException {
    change(path, () -> real.replace(path, content));
  }

  @Override
  public void delete(String path) throws IOException {
    removing.accept(path);
    real.delete(path);
  }

  @Override
  public void sync(String folder) throws IOException {
    real.sync(folder);
  }

  @Override
  public void checkHeld() throws IOException {
    arrive();
    real.checkHeld();
  }

  @Override
  public void close() throws IOException {
    real.close();
  }

  private void change(String path, Change change) throws IOException {
    arrive();
    boolean fails = takeFault(path);
    if (!fails || afterwards) {
      change.make();
    } else if (arrivesLate) {
      late.add(change);
    }
    if (fails) {
      hasFailed = true;
      throw fault;
    }
  }

  private void arrive() throws IOException {
    for (Change change = late.poll(); change != null; change = late.poll()) {
      change.make();
    }
  }

  private synchronized boolean takeFault(String path) {
    return faultsLeft > 0 && path.contains(pathPart) && faultsLeft-- > 0;
  }
}
