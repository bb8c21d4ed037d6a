/**
 * Can this instance reach what it depends on?
 *
 * <p>Storage decides readiness, since lookups need it. YARN shows in overall health only, since
 * lookups go on without it.
 */
@NullMarked
package io.termdex.health;

import org.jspecify.annotations.NullMarked;
