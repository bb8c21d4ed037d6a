package io.termdex.mapreduce.launch.yarn;

import io.termdex.source.extract.CompilerOptions;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/** Chooses the Java that containers run, and gives it the options that any Hadoop needs. */
final class ContainerJava {
  /**
   * Lets tasks load zstd's native library. It also exposes a Java older than 17, which refuses the
   * option with a message that YARN passes on. Without it, such a Java would fail to load our
   * classes, and that shows only in the container's log.
   */
  private static final String SINCE_17 = "--enable-native-access=ALL-UNNAMED";

  /** Hadoop 3.3 and 3.4 were built for Java 8, and reach into these packages. */
  static final String OPTIONS =
      SINCE_17
          + " --add-opens=java.base/java.lang=ALL-UNNAMED"
          + " --add-exports=java.base/sun.net.dns=ALL-UNNAMED"
          + " --add-exports=java.base/sun.net.util=ALL-UNNAMED";

  private static final long LITTLE_INPUT_BYTES = 4L << 20;

  private static final Pattern ARCHIVE = Pattern.compile(".*\\.(tar\\.gz|tgz|tar|zip)");
  private static final Pattern NO_JAVA = Pattern.compile("/bin/java: (No such file|not found)");
  private static final String UNPACKED = "termdex-java";

  /** The setting behind Hadoop's {@code -archives}, which copies a local file to the cluster. */
  private static final String ARCHIVES = "tmparchives";

  private ContainerJava() {}

  static boolean isHomeOrArchive(String java) {
    return java.startsWith("/") || ARCHIVE.matcher(java).matches();
  }

  /** Makes every container run a Java home on the nodes, or the runtime in an archive. */
  static void use(String java, Configuration job) {
    String home = java;
    if (ARCHIVE.matcher(java).matches()) {
      URI archive = new org.apache.hadoop.fs.Path(java).toUri();
      if (archive.getScheme() == null) {
        archive = Path.of(java).toUri();
      }
      List<String> archives = new ArrayList<>(job.getTrimmedStringCollection(ARCHIVES));
      archives.add(archive + "#" + UNPACKED);
      job.setStrings(ARCHIVES, archives.toArray(String[]::new));
      home = "./" + UNPACKED;
    }
    for (String environment :
        List.of(MRJobConfig.MR_AM_ENV, MRJobConfig.MAP_ENV, MRJobConfig.REDUCE_ENV)) {
      job.set(environment + ".JAVA_HOME", home);
    }
    // Hadoop would join the administrator's value and ours with a colon.
    for (String environment :
        List.of(MRJobConfig.MR_AM_ADMIN_USER_ENV, MRJobConfig.MAPRED_ADMIN_USER_ENV)) {
      job.unset(environment + ".JAVA_HOME");
      String variables = job.getRaw(environment);
      if (variables != null) {
        job.set(environment, variables.replaceAll("(^|,)\\s*JAVA_HOME=[^,]*", ""));
      }
    }
  }

  /**
   * Adds options for the JIT compiler that suit the size of the job. They come first, so that the
   * cluster's own options overrule them.
   */
  static void tuneCompiler(Configuration job, long inputBytes) {
    List<String> ofTasks =
        inputBytes < LITTLE_INPUT_BYTES
            ? CompilerOptions.QUICK_ONLY
            : CompilerOptions.LESS_INLINING;
    Map.of(
            MRJobConfig.MR_AM_COMMAND_OPTS,
            CompilerOptions.QUICK_ONLY,
            MRJobConfig.MAP_JAVA_OPTS,
            ofTasks,
            MRJobConfig.REDUCE_JAVA_OPTS,
            ofTasks)
        .forEach((key, options) -> job.set(key, String.join(" ", options) + " " + job.getRaw(key)));
  }

  /** The cause and remedy, if a container's output shows that it had no Java to run our tasks. */
  static Optional<String> explain(String output) {
    if (output.contains("Unrecognized option: " + SINCE_17)
        || output.contains("UnsupportedClassVersionError")) {
      return Optional.of(
          "The containers' Java is older than 17. Set termdex.yarn.java to a newer Java home on"
              + " the nodes, or to an archive of a runtime.");
    }
    if (NO_JAVA.matcher(output).find()) {
      return Optional.of(
          "A container found no bin/java. Set termdex.yarn.java to a Java home that every node"
              + " has, or to an archive with bin/java at its top.");
    }
    return Optional.empty();
  }
}
