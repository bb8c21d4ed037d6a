/**
 * How do the parts make one product? {@link io.termdex.engine.Termdex} is the only place where they
 * are put together.
 */
@NullMarked
package io.termdex.engine;

import org.jspecify.annotations.NullMarked;
