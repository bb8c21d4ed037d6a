/**
 * How does a mapper group its postings by term, and how does a reducer number the documents of all
 * splits? {@link io.termdex.segment.runs} has the encoding.
 */
@NullMarked
package io.termdex.mapreduce.postings;

import org.jspecify.annotations.NullMarked;
