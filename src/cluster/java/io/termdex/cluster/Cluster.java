package io.termdex.cluster;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.protocol.HdfsConstants.DatanodeReportType;
import org.apache.hadoop.hdfs.server.datanode.DataNode;
import org.apache.hadoop.hdfs.server.namenode.NameNode;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.v2.hs.JobHistoryServer;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.service.Service;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/** Runs Hadoop's own daemons in this JVM, with tasks in container JVMs. See scripts/cluster. */
public final class Cluster {
  /** Before file systems close, so that the NodeManager can still stop its containers. */
  private static final int STOP_PRIORITY = 100;

  /** It warns of several web applications in one JVM, which is as meant. */
  private static final Logger GUICE_LOG = Logger.getLogger("com.google.inject");

  private Cluster() {}

  public static void main(String[] arguments) {
    GUICE_LOG.setLevel(Level.SEVERE);
    try {
      start(Path.of(System.getProperty("cluster.dir")), List.of(arguments));
    } catch (Exception failure) {
      failure.printStackTrace();
      System.exit(1);
    }
  }

  private static void start(Path home, List<String> arguments) throws Exception {
    FileUtil.fullyDelete(home.resolve("conf").toFile());
    Map<String, String> settings = Settings.of(home);
    if (arguments.contains("--kerberos")) {
      settings.putAll(Kerberos.start(home));
    }
    for (String argument : arguments) {
      String[] setting = argument.split("=", 2);
      if (setting.length == 2) {
        settings.put(setting[0], setting[1]);
      } else if (!argument.equals("--kerberos")) {
        throw new IllegalArgumentException("Neither --kerberos nor NAME=VALUE: " + argument);
      }
    }

    Configuration configuration = new JobConf(new YarnConfiguration(new HdfsConfiguration()));
    settings.forEach(configuration::set);
    UserGroupInformation.setConfiguration(configuration);
    DefaultMetricsSystem.setMiniClusterMode(true);
    startHdfs(home, configuration);
    startYarn(configuration);
    publish(settings, home);
    System.out.printf(
        "The cluster is ready. Stop it with Ctrl-C.%n  HDFS  http://%s%n  YARN  http://%s%n"
            + "Start Termdex with%n  --termdex.hadoop.conf-dir=%s"
            + " --termdex.storage-root=hdfs:///termdex%n",
        settings.get("dfs.namenode.http-address"),
        settings.get("yarn.resourcemanager.webapp.address"),
        home.resolve("conf"));
  }

  private static void startHdfs(Path home, Configuration configuration) throws Exception {
    if (Files.notExists(home.resolve("data/dfs/name/current"))) {
      NameNode.format(new Configuration(configuration));
    }
    NameNode nameNode = NameNode.createNameNode(new String[0], new Configuration(configuration));
    DataNode.createDataNode(new String[0], new Configuration(configuration));
    while (nameNode.isInSafeMode()
        || nameNode.getRpcServer().getDatanodeReport(DatanodeReportType.LIVE).length == 0) {
      Thread.sleep(100);
    }
    for (String folder : List.of("/", "/tmp", "/user", "/user/history")) {
      FileSystem.mkdirs(
          FileSystem.get(configuration),
          new org.apache.hadoop.fs.Path(folder),
          new FsPermission("1777"));
    }
  }

  private static void startYarn(Configuration configuration) throws InterruptedException {
    ResourceManager resourceManager = new ResourceManager();
    for (Service daemon : List.of(resourceManager, new NodeManager(), new JobHistoryServer())) {
      daemon.init(new YarnConfiguration(configuration));
      daemon.start();
      if (daemon instanceof NodeManager) {
        ShutdownHookManager.get().addShutdownHook(daemon::stop, STOP_PRIORITY);
      }
    }
    while (resourceManager.getResourceScheduler().getNumClusterNodes() == 0) {
      Thread.sleep(100);
    }
  }

  /** The folder appears whole, so whoever sees it may use the cluster. */
  private static void publish(Map<String, String> settings, Path home) throws IOException {
    Path draft = Files.createDirectories(home.resolve("conf.draft"));
    for (String site : List.of("core", "hdfs", "mapred", "yarn")) {
      Configuration file = new Configuration(false);
      settings.keySet().stream()
          .filter(name -> siteOf(name).equals(site))
          .forEach(name -> file.set(name, settings.get(name)));
      try (OutputStream out = Files.newOutputStream(draft.resolve(site + "-site.xml"))) {
        file.writeXml(out);
      }
    }
    Files.move(draft, home.resolve("conf"));
  }

  private static String siteOf(String setting) {
    return switch (setting.substring(0, Math.max(0, setting.indexOf('.')))) {
      case "dfs" -> "hdfs";
      case "mapreduce" -> "mapred";
      case "yarn" -> "yarn";
      default -> "core";
    };
  }
}
