/**
 * What does each step of the job make of these few documents?
 *
 * <p>{@link io.termdex.explain.Explainer} runs the real job in a scratch folder, with a tap on each
 * mapper's output and each reducer's input. It then reads what the taps recorded and what the
 * reducers wrote.
 */
@NullMarked
package io.termdex.explain;

import org.jspecify.annotations.NullMarked;
