/**
 * What was typed? {@link io.termdex.query.syntax.Parser} turns the text of a query into a tree of
 * {@link io.termdex.query.syntax.Node}s. Nothing here knows an index, its fields or its analyzer.
 */
@NullMarked
package io.termdex.query.syntax;

import org.jspecify.annotations.NullMarked;
