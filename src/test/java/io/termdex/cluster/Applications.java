package io.termdex.cluster;

import static org.awaitility.Awaitility.await;

import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.TestCluster;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.TypeConverter;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** What the shared cluster's ResourceManager says, to hold the service's word against. */
final class Applications {
  private static final YarnClient YARN = YarnClient.createYarnClient();

  static {
    YARN.init(TestCluster.shared().configuration());
    YARN.start();
  }

  private Applications() {}

  static ConditionFactory patiently() {
    return await().atMost(Duration.ofMinutes(3)).pollInSameThread();
  }

  /** Waits until an accepted job is on YARN, and returns it as it is then. */
  static JsonNode submitted(Api api, Reply accepted) {
    String target = "/jobs/" + accepted.json().path("id").asString();
    return patiently()
        .until(() -> api.get(target).json(), job -> job.at("/hadoop/jobId").isString());
  }

  static ApplicationReport of(JsonNode job) throws IOException, YarnException {
    JobID id = JobID.forName(job.at("/hadoop/jobId").asString());
    return YARN.getApplicationReport(TypeConverter.toYarn(id).getAppId());
  }

  /** Every application that was ever submitted for a job. */
  static List<ApplicationReport> allFor(JsonNode job) throws IOException, YarnException {
    return YARN.getApplications().stream()
        .filter(application -> application.getName().startsWith(job.path("id").asString()))
        .toList();
  }
}
