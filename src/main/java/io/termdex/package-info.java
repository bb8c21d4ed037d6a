/**
 * What do all packages share? The way to refuse a request, and a page of a list.
 *
 * <p>The service starts in {@code app}. src/README.md has a map of the packages.
 */
@NullMarked
package io.termdex;

import org.jspecify.annotations.NullMarked;
