/**
 * Counts what stands beside a phrase. The postings say where the phrase is, and the stored text is
 * analyzed again at those places, since the index cannot tell which term has a position.
 */
@NullMarked
package io.termdex.query.neighbours;

import org.jspecify.annotations.NullMarked;
