/**
 * How do documents become segments?
 *
 * <p>By the inverted index job of the MapReduce textbooks. The mappers turn each document into
 * postings, such as "cat is in document 7, at position 1". The shuffle brings all postings of a
 * term together, and a reducer stores them as one list. Read the job's five classes in this order:
 *
 * <ol>
 *   <li>{@link io.termdex.mapreduce.DocumentInputFormat} gives each mapper a split of the files;
 *   <li>{@link io.termdex.mapreduce.InvertedIndexMapper} turns each document into postings;
 *   <li>{@link io.termdex.mapreduce.PostingsCombiner} gathers each term's postings in the mapper;
 *   <li>{@link io.termdex.mapreduce.TermPartitioner} sends each term to one reducer;
 *   <li>{@link io.termdex.mapreduce.InvertedIndexReducer} joins each term's postings into one list.
 * </ol>
 *
 * <p>{@link io.termdex.mapreduce.TermKey} is the key of the records that pass from step 3 to step
 * 5. {@code POST /explain} runs the job on a few sentences, and shows what each step makes of them.
 *
 * <p>The packages below hold the machinery. {@code task} plans the job, {@code launch} wires it up
 * and starts it, {@code documents} feeds the mapper, {@code postings} sorts the combiner's buffer,
 * and {@code report} reads what the job left. {@code compact} is a second job, which merges
 * segments.
 */
@NullMarked
package io.termdex.mapreduce;

import org.jspecify.annotations.NullMarked;
