/**
 * What may one request read, and how does it walk through it? A {@link io.termdex.query.view.View}
 * holds one generation of each index that was asked for. A {@link io.termdex.query.view.Scope}
 * narrows it to some sources and filters, and walks it segment by segment: a {@link
 * io.termdex.query.view.Criterion} finds the documents, and a {@link
 * io.termdex.query.view.Collector} takes them. {@link io.termdex.query.view.Paging} lets the next
 * page go on in the same generations.
 */
@NullMarked
package io.termdex.query.view;

import org.jspecify.annotations.NullMarked;
