package io.termdex.segment.fields;

import org.apache.lucene.store.IndexInput;

/** The bytes of a file from {@code from} to before {@code to}. */
public record StoredRange(IndexInput file, long from, long to) {}
