/**
 * What does the index say? Each kind of answer has a service: lookups, ranked search, matching
 * lines, counts by field, and the lists of terms and documents.
 *
 * <p>All go one way. {@code syntax} turns text into a tree, {@code bind} gives it a meaning or
 * refuses it, and {@code view} walks the matching documents of each segment past a collector. Start
 * with {@link io.termdex.query.Question}, and then {@link io.termdex.query.TermLookup}.
 */
@NullMarked
package io.termdex.query;

import org.jspecify.annotations.NullMarked;
