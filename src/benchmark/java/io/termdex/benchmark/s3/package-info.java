/** How many requests does a root on S3 take, and how long, when each has far to go? */
@NullMarked
package io.termdex.benchmark.s3;

import org.jspecify.annotations.NullMarked;
