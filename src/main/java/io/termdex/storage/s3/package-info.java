/**
 * How is a root kept on S3?
 *
 * <p>Each file is one object, under the same path as on a disk. So a root can be copied to a bucket
 * and back. {@link io.termdex.storage.s3.Lease} explains how one writer is kept without renames.
 */
@NullMarked
package io.termdex.storage.s3;

import org.jspecify.annotations.NullMarked;
