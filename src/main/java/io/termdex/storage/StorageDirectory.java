package io.termdex.storage;

import java.util.Collection;
import java.util.Set;
import org.apache.lucene.store.BaseDirectory;
import org.apache.lucene.store.NoLockFactory;

/**
 * A Lucene directory that one task writes once. It needs no lock, and {@link StorageWriter#sync}
 * makes a whole segment durable at once.
 */
abstract class StorageDirectory extends BaseDirectory {
  StorageDirectory() {
    super(NoLockFactory.INSTANCE);
  }

  @Override
  public final void sync(Collection<String> names) {}

  @Override
  public final void syncMetaData() {}

  @Override
  public final Set<String> getPendingDeletions() {
    return Set.of();
  }
}
