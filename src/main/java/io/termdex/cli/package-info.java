/** How is the engine, or a running service, asked from a shell? */
@NullMarked
package io.termdex.cli;

import org.jspecify.annotations.NullMarked;
