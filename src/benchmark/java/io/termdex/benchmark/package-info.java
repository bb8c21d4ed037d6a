/**
 * How fast is Termdex beside its peers? Each command measures one thing, through the packaged jar's
 * HTTP API. {@code src/benchmark/README.md} gives the method.
 */
@NullMarked
package io.termdex.benchmark;

import org.jspecify.annotations.NullMarked;
