/**
 * Who may use how much of the heap?
 *
 * <p>{@link io.termdex.memory.MemoryBudget} divides the heap into shares. Where many use one share,
 * each opens an {@link io.termdex.memory.Allowance} and draws from it before allocating anything
 * that grows with a request or a file.
 */
@NullMarked
package io.termdex.memory;

import org.jspecify.annotations.NullMarked;
