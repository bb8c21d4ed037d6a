/** What does the whole index say, in a form that other programs read? */
@NullMarked
package io.termdex.export;

import org.jspecify.annotations.NullMarked;
