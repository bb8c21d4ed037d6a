/**
 * Which documents match a query, and which best? Lucene's scorers run here, segment by segment,
 * within the request's time and memory.
 */
@NullMarked
package io.termdex.query.rank;

import org.jspecify.annotations.NullMarked;
