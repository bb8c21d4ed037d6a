/**
 * What is a job to read, and what is it to remove?
 *
 * <p>An {@link io.termdex.input.Input} is what a job was given. {@link
 * io.termdex.input.ChangeFinder} turns each kind into the same thing, a series of {@link
 * io.termdex.input.Change}s. Building and publishing know only those.
 */
@NullMarked
package io.termdex.input;

import org.jspecify.annotations.NullMarked;
