package io.termdex.source;

import io.termdex.source.fs.Checkpoint;
import org.jspecify.annotations.Nullable;

/**
 * How reading a slice ended.
 *
 * @param readable false if the whole source was skipped, in which case the documents of its other
 *     slices must be dropped too
 * @param lines how many lines start in the slice, where lines or records are the documents
 * @param part the slice's {@link Checkpoint#followedBy part} of a readable listed file's checkpoint
 */
public record SliceRead(boolean readable, long lines, @Nullable Checkpoint part) {}
