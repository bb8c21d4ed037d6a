package io.termdex.query.view;

import java.io.IOException;

/** Takes the hits of one segment after another, and merges what it finds in each. */
@FunctionalInterface
public interface Collector {
  /** Returns whether it wants the next segment. */
  boolean collect(SegmentHits hits) throws IOException;
}
