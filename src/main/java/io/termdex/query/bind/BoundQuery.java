package io.termdex.query.bind;

import java.util.function.Supplier;
import org.apache.lucene.search.Query;

/**
 * A query as it was understood.
 *
 * @param unscored makes a query for the same documents, which may be quicker as it keeps no scores
 * @param spelling the query in the search syntax, with every operator and grouping written out
 */
public record BoundQuery(Query query, Supplier<Query> unscored, String spelling) {}
