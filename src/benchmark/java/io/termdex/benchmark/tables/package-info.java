/** How fast are questions about a table's fields answered, beside DuckDB? */
@NullMarked
package io.termdex.benchmark.tables;

import org.jspecify.annotations.NullMarked;
