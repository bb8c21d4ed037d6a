/**
 * What do roots on HDFS and on S3 share? Reading by ranges through a cache, the signs of life of a
 * writer, and reaching a file system with its secrets.
 */
@NullMarked
package io.termdex.storage.remote;

import org.jspecify.annotations.NullMarked;
