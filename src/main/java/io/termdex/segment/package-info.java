/**
 * How is a segment written and read? This page describes stored format 3, and ends with how formats
 * 1 and 2 differ.
 *
 * <p>A <b>segment</b> is a folder that one Hadoop job wrote. It never changes. Its documents are
 * numbered from 0, split after split. What is not in its files is in its {@link
 * io.termdex.segment.SegmentInfo}, which manifests hold.
 *
 * <table>
 *   <caption>Files</caption>
 *   <tr><td>{@code part-N.postings}</td><td>a <b>partition</b>: the postings of reducer N's terms</td></tr>
 *   <tr><td>{@code split-N.docs}</td><td>a <b>table</b>: the documents that mapper N read</td></tr>
 *   <tr><td>{@code split-N.fields}</td><td>their {@link io.termdex.segment.fields fields}</td></tr>
 *   <tr><td>{@code split-N.text}</td><td>their text, if the index stores it</td></tr>
 * </table>
 *
 * <h2>What all files share</h2>
 *
 * A task writes each file once, straight into the folder, and {@link
 * io.termdex.segment.AttemptNames its attempt is part of the name}. The {@code SegmentInfo} lists
 * the names and lengths of the files that successful attempts wrote. Any other file in the folder
 * is ignored.
 *
 * <p>Each is a {@link io.termdex.storage.checksum.PagedFile}: its content is followed by a checksum
 * for each page. The grammars here are of the content, in Lucene's {@code DataOutput} types. It
 * starts with Lucene's Header, which names the kind of file and that kind's version, so one segment
 * can mix versions. It ends with Lucene's Footer, whose checksum is only a hash of the pages'
 * checksums and is not verified. src/README.md lists the versions.
 *
 * <h2>Partitions</h2>
 *
 * Each holds the {@link io.termdex.segment.runs runs and the dictionary} of its terms in every
 * {@link io.termdex.segment.postings.PostingsField field}, and spans all the documents. Lengths are
 * in the tables, so there are no norms. A term is in partition {@code murmur3_x86_32(term, seed 0)
 * & (count - 1)}.
 *
 * <h2>Rows and names</h2>
 *
 * Tables and text are written in one pass, so their parts interleave, and rows point at the rest.
 *
 * <pre>
 * File      = Header, (RowBlock | Name | Chunk)*, RowIndex+, Trailer, Footer
 * RowBlock  = (base: Long, width: Byte) per column, then up to 512 rows: (value - base) per column
 * RowIndex  = (offset of RowBlock: Long) per block
 * Trailer   = (offset of RowIndex: Long, rows: Int) per kind of row
 * Name      = (distance back to an earlier Name, or 0: VLong), (bytes shared with that one: VInt),
 *             (the remaining UTF-8: VInt length, bytes)
 * Chunk     = a Zstandard frame of at most 32 KiB of UTF-8
 * </pre>
 *
 * A table has a row with each document's length alone, since ranking and counting read many lengths
 * and nothing else. Version 1 lacks those. Then it has a row per document ({@link
 * io.termdex.segment.rows.SplitFiles.DocumentColumn}) and then a row per file ({@link
 * io.termdex.segment.rows.SplitFiles.FileColumn}). A document's id is its own if it has one; else
 * its file's name, followed by {@code #L} and its line, or {@code #R} and its row, if it has one.
 *
 * <p>A split counts the lines of its first file from where it began to read. The {@code
 * SegmentInfo} says how many came before. Nothing else in a split's files depends on its place, so
 * a compaction can copy them.
 *
 * <p>The texts of a split's documents stand end to end, and are cut between tokens into chunks,
 * with a row each ({@link io.termdex.segment.rows.SplitFiles.ChunkColumn}). So small documents
 * share a chunk, and a large one can be entered anywhere. The byte 0xFF stands between the values
 * of a record, unless the index has version 1 of its analyzer.
 *
 * <h2>Deletions</h2>
 *
 * A file outside the segment, named by the manifest: Header, the longs of a bit set of live
 * documents, Footer. It is always read whole, so it has the Footer's CRC-32 and no pages.
 *
 * <h2>Formats 1 and 2</h2>
 *
 * Their segments are read in place, and a compaction writes them anew in format 3.
 *
 * <ul>
 *   <li>Their files have plain names, which the {@code SegmentInfo} does not list.
 *   <li>They have no pages. The Footer holds a CRC-32 of the whole file, so on a local disk a file
 *       is read through when it is opened.
 *   <li>A partition is a folder {@code part-N/}, with a Lucene 9.12 index of one Lucene segment.
 *   <li>In format 2, the punctuation between tokens is in postings of its own.
 *   <li>Format 1 has no {@code split-N.fields}, no punctuation, and no files of rows.
 * </ul>
 */
@NullMarked
package io.termdex.segment;

import org.jspecify.annotations.NullMarked;
