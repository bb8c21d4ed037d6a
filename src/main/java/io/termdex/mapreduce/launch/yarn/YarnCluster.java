package io.termdex.mapreduce.launch.yarn;

import io.termdex.mapreduce.launch.ClusterUnavailableException;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authorize.AuthorizationException;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;

/**
 * Asks the ResourceManager about nodes and applications. It gives up within seconds, where Hadoop's
 * defaults would try for a quarter of an hour. MapReduce's own client would not do: without a
 * history server, it reports an unknown job as "preparing".
 */
final class YarnCluster implements Closeable {
  private static final int RETRY_MILLIS = 100;

  /** Enough tries to go round the ResourceManagers of a highly available cluster. */
  private static final int TRIES = 6;

  private final YarnClient client = YarnClient.createYarnClient();

  YarnCluster(Configuration hadoop) {
    Configuration conf = new YarnConfiguration(hadoop);
    conf.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, RETRY_MILLIS);
    conf.setInt(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, TRIES * RETRY_MILLIS);
    conf.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_KEY, 0);
    conf.setInt(
        CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_ON_SOCKET_TIMEOUTS_KEY, 0);
    conf.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_TIMEOUT_KEY, 3_000);
    // With a pair of ResourceManagers these decide instead, if the cluster sets them.
    conf.setInt(YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS, TRIES);
    conf.setInt(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_BASE_MS, RETRY_MILLIS);
    conf.setInt(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_MAX_MS, RETRY_MILLIS);
    client.init(conf);
    client.start();
  }

  /** The nodes that can run tasks now: at least one. */
  List<NodeReport> nodes() throws IOException {
    List<NodeReport> nodes = ask(() -> client.getNodeReports(NodeState.RUNNING));
    if (nodes.isEmpty()) {
      throw new ClusterUnavailableException("YARN has no healthy node", null);
    }
    return nodes;
  }

  /** Our application with this tag. Anyone can copy a tag, so the user must match too. */
  Optional<ApplicationReport> tagged(String tag) throws IOException {
    String user = UserGroupInformation.getCurrentUser().getShortUserName();
    Set<String> types = Set.of(MRJobConfig.MR_APPLICATION_TYPE);
    return ask(
            () ->
                client.getApplications(
                    types, EnumSet.allOf(YarnApplicationState.class), Set.of(tag)))
        .stream()
        .filter(application -> application.getUser().equals(user))
        .findFirst();
  }

  /** Nothing if YARN has forgotten the application, as after a restart without recovery. */
  Optional<ApplicationReport> report(ApplicationId application) throws IOException {
    return ask(
        () -> {
          try {
            return Optional.of(client.getApplicationReport(application));
          } catch (ApplicationNotFoundException forgotten) {
            return Optional.empty();
          }
        });
  }

  void kill(ApplicationId application) throws IOException {
    ask(
        () -> {
          client.killApplication(application, "Cancelled in Termdex");
          return application;
        });
  }

  @Override
  public void close() {
    client.stop();
  }

  private interface YarnCall<T> {
    T call() throws IOException, YarnException;
  }

  private static <T> T ask(YarnCall<T> request) throws IOException {
    try {
      return request.call();
    } catch (YarnException | AuthorizationException refused) {
      throw new IOException("YARN refused: " + refused.getMessage(), refused);
    } catch (IOException unanswered) {
      throw new ClusterUnavailableException(
          "YARN does not answer: " + unanswered.getMessage(), unanswered);
    }
  }
}
