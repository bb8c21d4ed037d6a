/**
 * How do a segment's partitions look to Lucene? Each holds the terms that hash to it, and together
 * they are one reader's terms.
 */
@NullMarked
package io.termdex.segment.postings;

import org.jspecify.annotations.NullMarked;
