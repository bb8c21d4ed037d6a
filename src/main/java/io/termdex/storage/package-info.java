/**
 * How are files kept durably?
 *
 * <p>{@link io.termdex.storage.Storage} reads, and hands out the one {@link
 * io.termdex.storage.StorageWriter}. Local disks, HDFS and S3 each meet that contract in a package
 * below this one. They keep the root's {@code writer} folder for themselves: it holds the lock, and
 * the changes that are under way.
 */
@NullMarked
package io.termdex.storage;

import org.jspecify.annotations.NullMarked;
