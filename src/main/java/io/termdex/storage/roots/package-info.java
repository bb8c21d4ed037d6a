/** Which kind of storage does a URI mean? */
@NullMarked
package io.termdex.storage.roots;

import org.jspecify.annotations.NullMarked;
