/**
 * What was asked, and where does it stand?
 *
 * <p>{@link io.termdex.job.IndexingService} accepts jobs into a queue. The queue has a lane for
 * each index, and a runner works through each lane in order. A job's {@link
 * io.termdex.job.store.JobRecord} is durable before it is acknowledged. Stored format 3:
 *
 * <pre>
 * receiving/ID                   marks a job whose request is still arriving, or that is being removed
 * queue/ID.INDEX                 the record of a job that has not ended
 * launched/UUID.NAME             marks a Hadoop job for this index that may be running on YARN
 * progress/INDEX.json            how far the running jobs have come, for replicas
 * progress/INDEX.compaction      the same for a compaction
 * mirrors/UUID.NAME              a mirror of the index with this UUID, and how its passes went, or "ended"
 * jobs/DAY/ID/job.json           the record of a job that has ended
 * jobs/DAY/ID/skipped.zst        what it left out, one JSON value to a line; plain in format 1
 * jobs/DAY/ID/input/uploads      its uploads or InlineDocuments end to end, while a retry needs them
 * jobs/DAY/ID/input/files.json   their names and sizes, or the files that a retry is to read
 * jobs/DAY/ID/input/changes.zst  what a mirror found for it to do, as a ChangeSet
 * jobs/DAY/ID/build/…            the plans of its Hadoop jobs and its other changes, until it ends
 * </pre>
 */
@NullMarked
package io.termdex.job;

import org.jspecify.annotations.NullMarked;
