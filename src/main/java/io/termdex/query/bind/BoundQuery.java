package io.termdex.query.bind;

import org.apache.lucene.search.Query;

/**
 * A query as it was understood.
 *
 * @param spelling the query in the search syntax, with every operator and grouping written out
 */
public record BoundQuery(Query query, String spelling) {}
