/**
 * Which files do a request's paths name, and how are their bytes read safely?
 *
 * <p>An {@link io.termdex.source.fs.InputFile} is a file that a job is to read, and a {@link
 * io.termdex.source.fs.FileSlice} is the part of it that one mapper reads. A {@link
 * io.termdex.source.fs.Checkpoint} says what has been read of it.
 */
@NullMarked
package io.termdex.source.fs;

import org.jspecify.annotations.NullMarked;
