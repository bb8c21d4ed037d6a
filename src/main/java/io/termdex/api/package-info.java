/**
 * Which parameters does each question take, and how is it answered? The controllers and the
 * commands both ask here.
 */
@NullMarked
package io.termdex.api;

import org.jspecify.annotations.NullMarked;
