/**
 * Which rows does a spreadsheet hold? Like Tika, these classes run only in the parsing JVM. They
 * stream each sheet, and give cells their full values where Tika's text has them rounded.
 */
@NullMarked
package io.termdex.source.extract.sheets;

import org.jspecify.annotations.NullMarked;
