package io.termdex.storage;

import java.util.Collection;
import java.util.Set;
import org.apache.lucene.store.BaseDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.NoLockFactory;

/** A Lucene directory that can only be read. Tasks write with {@link Storage#create}. */
public abstract class StorageDirectory extends BaseDirectory {
  protected StorageDirectory() {
    super(NoLockFactory.INSTANCE);
  }

  @Override
  public final IndexOutput createOutput(String name, IOContext context) {
    throw readOnly();
  }

  @Override
  public final IndexOutput createTempOutput(String prefix, String suffix, IOContext context) {
    throw readOnly();
  }

  @Override
  public final void deleteFile(String name) {
    throw readOnly();
  }

  @Override
  public final void rename(String source, String target) {
    throw readOnly();
  }

  @Override
  public final void sync(Collection<String> names) {}

  @Override
  public final void syncMetaData() {}

  @Override
  public final Set<String> getPendingDeletions() {
    return Set.of();
  }

  private UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException(this + " can only be read");
  }
}
