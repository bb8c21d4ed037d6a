/**
 * How are files kept durably, on a local disk or on HDFS?
 *
 * <p>{@link io.termdex.storage.Storage} reads, and hands out the one {@link
 * io.termdex.storage.StorageWriter}. The package keeps the root's {@code writer} folder for itself:
 * it holds the lock, and the folder through which the current writer stages every change.
 */
@NullMarked
package io.termdex.storage;

import org.jspecify.annotations.NullMarked;
