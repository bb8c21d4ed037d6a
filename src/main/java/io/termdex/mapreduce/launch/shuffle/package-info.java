/**
 * How do records get from the mappers to the reducers in order? The combiner emits its records in
 * sorted <b>stretches</b>, so they need no sorting, only merging.
 */
@NullMarked
package io.termdex.mapreduce.launch.shuffle;

import org.jspecify.annotations.NullMarked;
