package io.termdex.cluster;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The settings of a one-machine cluster on free loopback ports. */
final class Settings {
  static final String LOOPBACK = "127.0.0.1";

  private static final List<String> ADDRESSES =
      List.of(
          "dfs.namenode.rpc-address",
          "dfs.namenode.http-address",
          "dfs.datanode.address",
          "dfs.datanode.http.address",
          "dfs.datanode.ipc.address",
          "yarn.resourcemanager.address",
          "yarn.resourcemanager.admin.address",
          "yarn.resourcemanager.scheduler.address",
          "yarn.resourcemanager.resource-tracker.address",
          "yarn.resourcemanager.webapp.address",
          "yarn.nodemanager.address",
          "yarn.nodemanager.localizer.address",
          "yarn.nodemanager.webapp.address",
          "mapreduce.jobhistory.address",
          "mapreduce.jobhistory.admin.address",
          "mapreduce.jobhistory.webapp.address");

  private Settings() {}

  static Map<String, String> of(Path home) throws IOException {
    Map<String, String> settings = new TreeMap<>();
    List<String> ports = ports(home.resolve("ports"), ADDRESSES.size() + 1);
    for (int i = 0; i < ADDRESSES.size(); i++) {
      settings.put(ADDRESSES.get(i), LOOPBACK + ":" + ports.get(i));
    }
    settings.put("mapreduce.shuffle.port", ports.get(ADDRESSES.size()));
    settings.put("fs.defaultFS", "hdfs://" + settings.get("dfs.namenode.rpc-address"));
    settings.put("dfs.datanode.hostname", LOOPBACK);
    settings.put("yarn.nodemanager.hostname", LOOPBACK);
    settings.put("yarn.resourcemanager.hostname", LOOPBACK);

    settings.put("hadoop.tmp.dir", home.resolve("data").toString());
    // Its default is a folder in /tmp, which another user's cluster may own.
    settings.put("yarn.node-attribute.fs-store.root-dir", "file:" + home.resolve("attributes"));
    settings.put("yarn.nodemanager.log-dirs", home.resolve("containers").toString());
    settings.put("yarn.app.mapreduce.am.staging-dir", "/user");
    settings.put("dfs.replication", "1");
    settings.put("dfs.namenode.safemode.extension", "0");

    settings.put("mapreduce.framework.name", "yarn");
    settings.put("yarn.nodemanager.aux-services", "mapreduce_shuffle");
    settings.put("yarn.nodemanager.resource.memory-mb", "8192");
    settings.put("yarn.nodemanager.vmem-check-enabled", "false");
    settings.put("yarn.nodemanager.disk-health-checker.enable", "false");
    settings.put("yarn.scheduler.minimum-allocation-mb", "256");
    settings.put("yarn.scheduler.capacity.root.queues", "default");
    settings.put("yarn.scheduler.capacity.root.default.capacity", "100");
    settings.put("yarn.scheduler.capacity.maximum-am-resource-percent", "0.5");
    settings.put("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "100");
    settings.put("yarn.app.mapreduce.am.scheduler.heartbeat.interval-ms", "100");

    String classPath = System.getProperty("java.class.path").replace(File.pathSeparator, ",");
    settings.put("yarn.application.classpath", "$HADOOP_CONF_DIR");
    settings.put("mapreduce.application.classpath", classPath);
    settings.put(
        "yarn.nodemanager.admin-env",
        "JAVA_HOME="
            + System.getProperty("java.home")
            + ",HADOOP_CONF_DIR="
            + home.resolve("conf"));
    return settings;
  }

  /** Kept for the next start, since the ids of imported documents hold the NameNode's port. */
  private static List<String> ports(Path record, int count) throws IOException {
    if (Files.notExists(record)) {
      List<ServerSocket> sockets = new ArrayList<>();
      while (sockets.size() < count) {
        sockets.add(new ServerSocket(0, 1, InetAddress.getByName(LOOPBACK)));
      }
      Files.write(record, sockets.stream().map(open -> "" + open.getLocalPort()).toList());
      for (ServerSocket socket : sockets) {
        socket.close();
      }
    }
    return Files.readAllLines(record);
  }
}
