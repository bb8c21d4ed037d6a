package io.termdex.memory;

/**
 * The division of a heap, in bytes. The shares add up to no more than the heap.
 *
 * @param baseline the service's own objects, and the first few KiB of each request
 * @param tasks the MapReduce tasks that run in this process
 * @param connections Tomcat's buffers
 * @param questions what questions work with while they are being answered
 * @param replies pages until their clients have read them, and the names in uploads
 * @param blockCache parts of segments that were read from HDFS or S3
 * @param remembered the documents of recent sources, and the totals of recent groups
 */
record Shares(
    long baseline,
    long tasks,
    long connections,
    long questions,
    long replies,
    long blockCache,
    long remembered) {
  private static final long BASELINE_BYTES = 48L << 20;

  static Shares of(long heap) {
    long baseline = Math.min(BASELINE_BYTES, heap / 4);
    long tasks = (heap - baseline) / 2;
    long connections = heap / 8;
    long part = (heap - baseline - tasks - connections) / 32;
    return new Shares(baseline, tasks, connections, 14 * part, 12 * part, 5 * part, part);
  }
}
