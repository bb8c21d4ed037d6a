/**
 * How are documents written out whole? A {@link io.termdex.query.rows.Row} reads one document, a
 * {@link io.termdex.query.rows.RowFormat} writes it, and a {@link io.termdex.query.rows.RowOrder}
 * says which comes next. A record is put together again from its {@link io.termdex.value.Shape}.
 */
@NullMarked
package io.termdex.query.rows;

import org.jspecify.annotations.NullMarked;
