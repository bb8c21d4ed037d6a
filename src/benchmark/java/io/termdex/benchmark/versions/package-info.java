/** What does it cost to follow a table of Delta Lake or Iceberg from one version to the next? */
@NullMarked
package io.termdex.benchmark.versions;

import org.jspecify.annotations.NullMarked;
