/**
 * How does the service learn what the tasks wrote, read and skipped? Each task leaves a receipt in
 * the segment's folder, and each mapper a report.
 */
@NullMarked
package io.termdex.mapreduce.report;

import org.jspecify.annotations.NullMarked;
