package io.termdex.source.fs;

import io.termdex.RefusedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Lists {@code viewfs:}, by treating its mount points as links. So the rules about allowed folders
 * and the storage root apply to the place that a name leads to, and tasks read from that place.
 * Hadoop's ViewFileSystem is not used because it connects to a target to resolve a path.
 */
final class ViewTree implements FileTree {
  /** A mount table. The fallback takes the names that no link does. */
  private record MountTable(Map<Location, Location> links, @Nullable Location fallback) {}

  private final Configuration conf;
  private final Function<Location, FileTree> trees;
  private final Map<String, MountTable> tables = new HashMap<>();

  ViewTree(Configuration conf, Function<Location, FileTree> trees) {
    this.conf = conf;
    this.trees = trees;
  }

  /** A folder that exists only in the mount table resolves to itself. */
  @Override
  public Location resolve(Location location) throws IOException {
    Location target = target(location);
    return target.equals(location) ? location : real(target);
  }

  /**
   * Where the mount table of the location's host leads, which is the location itself if it has
   * none.
   */
  Location target(Location location) throws IOException {
    MountTable table = tableOf(location);
    for (Location mount = location; !mount.isRoot(); mount = mount.parent()) {
      Location target = table.links().get(mount);
      if (target != null) {
        return below(target, location, mount.names().size());
      }
    }
    return table.fallback() == null || !mountsBelow(location).isEmpty()
        ? location
        : below(table.fallback(), location, 0);
  }

  /** The other places that the names below a folder lead to. */
  List<Location> targetsBelow(Location folder) throws IOException {
    List<Location> targets = new ArrayList<>();
    for (Location mount : mountsBelow(folder)) {
      targets.add(resolve(mount));
    }
    Location fallback = tableOf(folder).fallback();
    if (fallback != null && target(folder).equals(folder)) {
      targets.add(real(below(fallback, folder, 0)));
    }
    return targets;
  }

  @Override
  public @Nullable Status status(Location location) throws IOException {
    return mountsBelow(location).isEmpty() ? null : new Status(location.name(), Type.FOLDER);
  }

  @Override
  public List<Status> children(Location folder) throws IOException {
    Map<String, Status> children = new HashMap<>();
    Location fallback = tableOf(folder).fallback();
    if (fallback != null) {
      Location real = real(below(fallback, folder, 0));
      trees.apply(real).children(real).forEach(child -> children.put(child.name(), child));
    }
    for (Location mount : mountsBelow(folder)) {
      String name = mount.names().get(folder.names().size());
      Location real = resolve(folder.child(name));
      Status status = trees.apply(real).status(real);
      if (status != null) {
        children.put(name, status.named(name));
      }
    }
    return List.copyOf(children.values());
  }

  private Location real(Location target) throws IOException {
    return target.isLocal() ? trees.apply(target).resolve(target) : target;
  }

  private List<Location> mountsBelow(Location folder) throws IOException {
    return tableOf(folder).links().keySet().stream()
        .filter(mount -> folder.contains(mount) && !folder.equals(mount))
        .toList();
  }

  private static Location below(Location target, Location location, int mountDepth) {
    Location result = target;
    for (String name : location.names().stream().skip(mountDepth).toList()) {
      result = result.child(name);
    }
    return result;
  }

  private MountTable tableOf(Location location) throws IOException {
    MountTable table = tables.get(location.fileSystem());
    if (table == null) {
      table = read(location.fileSystem());
      tables.put(location.fileSystem(), table);
    }
    return table;
  }

  private MountTable read(String fileSystem) throws IOException {
    String prefix = "fs.viewfs.mounttable." + fileSystem.replaceAll("^.*//|:\\d+$", "");
    Map<Location, Location> links = new HashMap<>();
    for (var link : conf.getPropsWithPrefix(prefix + ".link.").entrySet()) {
      try {
        links.put(
            Location.parse(fileSystem + link.getKey(), conf),
            Location.parse(link.getValue().strip(), conf));
      } catch (RefusedException unreadableTarget) {
        // A mount on a file system that Termdex lacks must not stop it from reading the others.
      }
    }
    String fallback =
        conf.getTrimmed(prefix + ".linkMergeSlash", conf.getTrimmed(prefix + ".linkFallback", ""));
    return new MountTable(links, fallback.isEmpty() ? null : Location.parse(fallback, conf));
  }
}
