package io.termdex.source;

/**
 * Where a document was found.
 *
 * @param source the id of what was uploaded or listed: {@code docs.zip}
 * @param file the id of the innermost file, {@code docs.zip!/a.txt}; outside archives, the source
 */
public record Origin(String source, String file) {}
