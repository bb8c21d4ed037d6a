/**
 * How does a mapper turn documents' terms into terms' documents, and how does a reducer number
 * them? {@link io.termdex.segment.runs} has the encoding.
 */
@NullMarked
package io.termdex.mapreduce.postings;

import org.jspecify.annotations.NullMarked;
