/**
 * Which segments make an index now?
 *
 * <p>An index is a series of numbered {@link io.termdex.index.manifest.Manifest manifests}. Putting
 * the next one in place is the only way to change it, and no path is ever used twice. Stored format
 * 3:
 *
 * <pre>
 * catalog/NAME.UUID                NAME is now this index: a copy of its newest manifest, or empty in format 1
 * deleted/UUID                     the record that the index was deleted
 * indexes/UUID/manifests/N.json    generation N
 * indexes/UUID/segments/…/         see {@link io.termdex.segment}
 * indexes/UUID/deletions/…         see {@link io.termdex.segment}
 * indexes/UUID/imports/…           see {@link io.termdex.index.manifest.ImportLog}
 * </pre>
 */
@NullMarked
package io.termdex.index;

import org.jspecify.annotations.NullMarked;
