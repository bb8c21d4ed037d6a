/**
 * How many documents have each value of some fields, and what are their statistics?
 *
 * <p>{@link io.termdex.query.counts.CountTable} answers. Hits pass in batches of {@code Rows}
 * through a {@code Grouping}, whose {@code Dimension}s give each row the number of its group. All
 * that is counted for the groups lies in arrays by that number, so each step is a short loop over a
 * batch.
 */
@NullMarked
package io.termdex.query.counts;

import org.jspecify.annotations.NullMarked;
