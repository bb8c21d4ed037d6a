package io.termdex.query.overlap;

import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A term that must stand {@code offset} positions after the start of a run.
 *
 * @param joiner the punctuation that it must carry, or null if any will do
 */
record RunTerm(Dictionary.KnownTerm term, int offset, @Nullable BytesRef joiner) {}
