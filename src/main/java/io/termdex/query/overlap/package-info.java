/**
 * Which of many phrases does the index hold? They are taken in {@link
 * io.termdex.query.overlap.Batches}, and each batch visits a segment once, with one {@link
 * io.termdex.query.overlap.Dictionary} and one {@link io.termdex.query.overlap.RunFinder}.
 */
@NullMarked
package io.termdex.query.overlap;

import org.jspecify.annotations.NullMarked;
