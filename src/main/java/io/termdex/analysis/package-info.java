/**
 * What are a text's tokens and lines?
 *
 * <p>Each {@link io.termdex.analysis.Analysis} answers twice: with a plain Lucene analyzer, which
 * is the definition and serves queries and snippets, and with a {@link
 * io.termdex.analysis.TokenScanner}, which mappers run over UTF-8 bytes. A property test holds the
 * two together.
 */
@NullMarked
package io.termdex.analysis;

import org.jspecify.annotations.NullMarked;
