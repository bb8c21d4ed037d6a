/** How is a root kept on HDFS? */
@NullMarked
package io.termdex.storage.hdfs;

import org.jspecify.annotations.NullMarked;
