/**
 * How does the process start? The main class, the Spring beans that open the engine, and the
 * warm-ups.
 */
@NullMarked
package io.termdex.app;

import org.jspecify.annotations.NullMarked;
