package io.termdex.web.request;

import io.termdex.RefusedException;
import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/**
 * What one request may hold, and how long it may wait.
 *
 * @param uploadSize The most that one multipart request may hold.
 * @param uploadFiles The most files that one request may upload, or paths that it may name.
 * @param jsonSize The most that a JSON body of documents, paths, words or texts may hold.
 * @param waitTime How long a request with wait=true waits for its job before it answers 202.
 */
@ConfigurationProperties("termdex.limits")
public record RequestLimits(
    @DefaultValue("10GB") DataSize uploadSize,
    @DefaultValue("10000") int uploadFiles,
    @DefaultValue("64MB") DataSize jsonSize,
    @DefaultValue("60s") Duration waitTime) {

  void checkFileCount(int count) {
    if (count > uploadFiles) {
      throw new RefusedException(
          RefusedException.Kind.TOO_LARGE,
          "too_many_files",
          "The request has over %d files or paths. Send an archive, a folder's path or several requests, or raise termdex.limits.upload-files."
              .formatted(uploadFiles));
    }
  }
}
