/**
 * What do documents' fields say? Conditions on values, and the collectors that sort by them.
 *
 * <p>Fields have no postings. A condition is tried on the dictionary of each block of the field's
 * column that it cannot rule out.
 */
@NullMarked
package io.termdex.query.fields;

import org.jspecify.annotations.NullMarked;
