/**
 * Which files, rows and columns does a version of a table have?
 *
 * <p>Delta Kernel and iceberg-core decide that, inside the service. They reach every file through
 * {@link io.termdex.source.fs.AllowedFiles}. Tasks then read the data files with Termdex's own
 * readers, so the job's jar has neither library.
 */
@NullMarked
package io.termdex.table;

import org.jspecify.annotations.NullMarked;
