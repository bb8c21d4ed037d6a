/** What may be read again of a job that failed, was cancelled or skipped something? */
@NullMarked
package io.termdex.job.retry;

import org.jspecify.annotations.NullMarked;
