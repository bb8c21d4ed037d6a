package io.termdex.source;

/**
 * A document sent in a JSON body. Its text is plain text whatever its id looks like. A request's
 * documents are stored one to a line, as JSON.
 */
public record InlineDocument(String id, String text) {}
