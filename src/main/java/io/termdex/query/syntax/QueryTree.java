package io.termdex.query.syntax;

/** A parsed query, with the text that its nodes point into. */
public record QueryTree(QueryText text, Node root) {}
