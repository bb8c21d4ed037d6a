/**
 * Is a file a log, which of its lines make one event, and what are that event's fields? {@link
 * io.termdex.source.log.Layout} is the table of the logs that are known without a pattern. To add
 * one, write a {@link io.termdex.source.log.LineParser} and add a row.
 */
@NullMarked
package io.termdex.source.log;

import org.jspecify.annotations.NullMarked;
