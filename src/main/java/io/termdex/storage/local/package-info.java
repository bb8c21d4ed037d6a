/** How is a root kept on a local disk? */
@NullMarked
package io.termdex.storage.local;

import org.jspecify.annotations.NullMarked;
