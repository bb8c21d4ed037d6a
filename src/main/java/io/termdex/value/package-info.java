/**
 * Is a field's value a number, a time or an address, and which? A {@link
 * io.termdex.value.ValueReader} decides that once, when the value is indexed.
 */
@NullMarked
package io.termdex.value;

import org.jspecify.annotations.NullMarked;
