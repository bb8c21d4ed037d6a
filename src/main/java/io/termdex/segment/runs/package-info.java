/**
 * How are postings stored in format 3? As <b>runs</b>. A run is a consecutive part of one term's
 * postings, which a mapper encodes once and for all. It counts its documents from its own first
 * one, so a reducer or a compaction can put it anywhere by changing one number.
 *
 * <h2>A partition</h2>
 *
 * <pre>
 * File       = Header, Run*, Terms, TermIndex, TermSummary, Trailer, Footer
 * Trailer    = (offsets of Terms, TermIndex, TermSummary and Trailer: Long), (digest: Long)
 * </pre>
 *
 * A term's runs stand end to end, in the order of their documents. The three parts after the runs
 * are the files of Lucene's block tree dictionary. For each term it holds the counts and the offset
 * of the first run. A term that occurs once has no run: its document, position and joiner stand in
 * the dictionary. The digest names the tables whose docIDs the postings use.
 *
 * <h2>A run</h2>
 *
 * It has up to 8,192 occurrences. With up to 128 documents it is one block. With more, it is a
 * header for all of them and then its blocks, so that a reader can skip by either.
 *
 * <pre>
 * Run     = Single | Block | (Head, Block+)
 * Single  = (2 * gap + 1: VLong), (position: VInt), (joiner: VInt)
 * Head    = (2 * gap: VLong), (2 * (documents - 1) + 1 if any has repeats: VInt),
 *           (occurrences - documents: VInt) if there are repeats,
 *           (last document - first: VInt) if there are several,
 *           (largest count: VInt) if both, (bytes that follow: VInt)
 * Block   = Single | (Head, Gaps, Counts, Palette, Group+)
 * Gaps    = packed: for each document but the first and the last, its distance from the one before, less 1
 * Counts  = packed: each document's count, less 1. Left out unless it has repeats and several documents
 * Palette = (2 * size + 1 if there is a floor: VInt), (floor: VInt)?, (joiner: VInt)+
 * Group   = (8 * bits of a position + bits of a joiner: Byte), then for up to 32 occurrences their
 *           positions, and then their joiners' places in the palette. 7 stands for 13 bits
 * packed  = for each 32 numbers (bits: Byte), and the numbers, lowest bit first
 * </pre>
 *
 * The <b>gap</b> is the distance from the last document before, or from -1. Within a run, the first
 * block's is 1. A position is the distance from the one before in the same document and block, or
 * else from 0, less the floor. A <b>joiner</b> is the {@link io.termdex.analysis.Joiners code} of
 * the punctuation before the token, which readers get as a payload. Ids and sources have no palette
 * and no groups.
 *
 * <p>A gap of 0 says that a document goes on from the run before. Such a run holds no other
 * document, so a reader finds the document's whole count from headers alone.
 */
@NullMarked
package io.termdex.segment.runs;

import org.jspecify.annotations.NullMarked;
