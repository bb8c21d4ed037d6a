/**
 * What can be set? Spring Boot's binder fills these records, and needs no application context for
 * that.
 */
@NullMarked
package io.termdex.settings;

import org.jspecify.annotations.NullMarked;
