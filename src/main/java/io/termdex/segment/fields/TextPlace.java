package io.termdex.segment.fields;

/**
 * Where a value lies in its document's text.
 *
 * @param offset where its bytes start, or -1 if that is not known
 * @param isWhole whether it is one of a record's values, and so was analyzed by itself
 * @param firstPosition the position at which its tokens start, or -1 if that is not known
 */
record TextPlace(int offset, boolean isWhole, int firstPosition, int positionCount) {}
