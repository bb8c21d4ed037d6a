/**
 * How are documents' fields stored? As columns, which each mapper writes beside its document table,
 * outside the shuffle.
 *
 * <p>A split's documents are cut into blocks, so a writer holds one block at a time, and a reader
 * can pass over a block by its {@link io.termdex.segment.fields.BlockSummary}. In a block, each of
 * a field's values points at an <b>entry</b>, whose number is its <b>ordinal</b>. Values that
 * repeat share an entry. Where most are distinct, each is an entry of its own.
 *
 * <p>An entry holds what its value was read as: a {@link io.termdex.value.Form} and two integers.
 * So no question parses text, and no value has to fit the others. Its spelling is stored only if it
 * can be neither printed from the integers nor found in the document's stored text.
 *
 * <pre>
 * File       = Header, (Block*, Summaries, Names)+, (offset of the last Names: Long), Footer
 * Block      = a Packing for each {@link io.termdex.segment.fields.BlockPart}, TimePattern,
 *              (length of Spellings: VInt), the bits of each BlockPart, Spellings
 * TimePattern = (a sample: String), and unless that is empty (its offset from UTC in seconds: ZInt),
 *              (digits of its fraction: Byte)
 * Packing    = (least: ZLong), (common divisor: ZLong), (bits for each (n - least) / divisor: Byte)
 * Spellings  = a Zstandard frame of (length: VInt, UTF-8) for each entry, or nothing if all are empty
 * Summaries  = for each field, a BlockSummary for each of these blocks that has it
 * Names      = (offset of the Names before, or 0: VLong), (fields: VInt),
 *              then for each (name: String, offset of its summaries: VLong, blocks: VInt)
 * </pre>
 *
 * Most files have one list of names. A writer starts another when it holds many summaries or names,
 * so its memory does not grow with either.
 *
 * <p>{@link io.termdex.segment.fields.Format2Summary} has the layout of format 2.
 */
@NullMarked
package io.termdex.segment.fields;

import org.jspecify.annotations.NullMarked;
