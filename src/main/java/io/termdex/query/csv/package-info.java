/** How is a table written for a spreadsheet or a data frame? */
@NullMarked
package io.termdex.query.csv;

import org.jspecify.annotations.NullMarked;
