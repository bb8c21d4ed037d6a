/**
 * What does a query mean in these indexes? {@link io.termdex.query.bind.Binder} is the one place
 * that knows which names are fields and what their types are, and the one place that refuses a
 * question. It turns the tree that was typed into a tree of {@link io.termdex.query.bind.Bound}
 * parts, of which {@link io.termdex.query.bind.QueryBuilder} makes a Lucene query. What runs after
 * that has no second reading to fall back to.
 */
@NullMarked
package io.termdex.query.bind;

import org.jspecify.annotations.NullMarked;
