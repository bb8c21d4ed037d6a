package io.termdex.source.fs;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.RefusedException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The folders that paths may read from, with their links resolved as they are now. */
final class AllowedPaths {
  private final FileTree local = new LocalTree();
  private final FileTree hadoop;
  private final ViewTree views;
  private final List<Location> folders = new ArrayList<>();
  private final Location storageRoot;

  AllowedPaths(Configuration conf, List<String> allowed, URI storageRoot) throws IOException {
    this.hadoop = new HadoopTree(conf);
    this.views = new ViewTree(conf, this::treeOf);
    for (String folder : allowed) {
      if (!folder.isBlank()) {
        Location location = Location.parse(folder, conf);
        folders.add(resolve(location));
        if (location.hasScheme(Location.VIEW)) {
          folders.addAll(views.targetsBelow(location));
        }
      }
    }
    String authority = storageRoot.getAuthority() == null ? "" : storageRoot.getAuthority();
    String root = storageRoot.getScheme() + "://" + authority + storageRoot.getPath();
    this.storageRoot = resolve(Location.parse(root, conf));
  }

  FileTree treeOf(Location location) {
    if (location.isLocal()) {
      return local;
    }
    return location.hasScheme(Location.VIEW) ? views : hadoop;
  }

  /**
   * Resolves links without any network connection, so it is safe to call for a host that is not
   * allowed.
   */
  Location resolve(Location location) throws IOException {
    return treeOf(location).resolve(location);
  }

  boolean allows(Location real) throws IOException {
    // A mount table can make an hdfs: path lead to a local folder. Links there would go unchecked,
    // so such a folder must be named as file:.
    boolean hidesLinks = !real.isLocal() && targetOf(real).isLocal();
    return !hidesLinks
        && !isStorage(real)
        && folders.stream().anyMatch(folder -> folder.contains(real));
  }

  /**
   * Whether a location is in the storage root. An {@code hdfs:} name may be a mount point, so the
   * place that it leads to is tested too.
   */
  boolean isStorage(Location real) throws IOException {
    return isWithin(storageRoot, real) || isWithin(views.target(storageRoot), targetOf(real));
  }

  /**
   * On HDFS only the path is compared, because the same folder can be reached under several host
   * names, through WebHDFS and through snapshots. A path under {@code /.reserved/.inodes} could be
   * any folder, so it counts as within.
   */
  private static boolean isWithin(Location root, Location real) {
    if (real.isLocal()
        || root.isLocal()
        || real.hasScheme(Location.S3)
        || real.hasScheme(Location.VIEW)) {
      return root.contains(real);
    }
    String live = real.path().replaceAll("^/\\.reserved/raw|/\\.snapshot/[^/]+", "");
    return live.startsWith("/.reserved/.inodes") || root.contains(root.withPath(live));
  }

  /**
   * Refuses a path that is not allowed. The message is the same whether or not the path exists, so
   * that it reveals nothing about other folders. Returns the path with its links resolved.
   */
  @CanIgnoreReturnValue
  Location require(Location location) throws IOException {
    Location real = resolve(location);
    if (allows(real)) {
      return real;
    }
    String reason =
        isStorage(real)
            ? " is in termdex.storage-root, which is never read as input. Name another folder."
            : " is not under a folder in termdex.allowed-paths. Add its folder to that setting, or"
                + " upload the files.";
    throw new RefusedException(
        RefusedException.Kind.FORBIDDEN, "path_not_allowed", location + reason);
  }

  private Location targetOf(Location real) throws IOException {
    return real.hasScheme("hdfs") ? views.target(real) : real;
  }
}
