package io.termdex.benchmark;

/** What building an index once took and gave. */
record Build(double seconds, long documents, long bytes) {
  double megabytes() {
    return bytes / 1e6;
  }
}
