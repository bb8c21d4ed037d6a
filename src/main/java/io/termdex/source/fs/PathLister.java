package io.termdex.source.fs;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.termdex.RefusedException;
import io.termdex.source.document.Skip;
import io.termdex.source.document.UnreadableException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOPredicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.GlobExpander;
import org.jspecify.annotations.Nullable;

/** Turns the paths of a request into files, within {@code termdex.allowed-paths}. Thread-safe. */
public final class PathLister {

  private static final Pattern BRACES_WITH_SLASH = Pattern.compile("\\{[^{}]*/");

  /** Each pair of braces with a slash inside multiplies the number of patterns to walk. */
  private static final int MAX_BRACES_WITH_SLASH = 2;

  private static final int MAX_PATH_LENGTH = 4096;

  private static final Set<String> REFUSALS_OF_TABLES =
      Set.of(UnreadableException.OF_TABLE, "path_not_allowed");

  private final Configuration conf;
  private final List<String> allowedPaths;
  private final URI storageRoot;
  private final TableOpener opener;

  public PathLister(
      Configuration conf, List<String> allowedPaths, URI storageRoot, TableOpener opener) {
    this.opener = opener;
    this.conf = conf;
    this.allowedPaths = List.copyOf(allowedPaths);
    this.storageRoot = storageRoot;
  }

  /**
   * Returns the paths as full URIs. To stay quick, it lists each only as far as its first file.
   *
   * @throws RefusedException if one is not allowed, is missing or holds no file
   */
  @CanIgnoreReturnValue
  public List<String> check(List<String> paths, boolean readsHidden) throws IOException {
    var allowed = new AllowedPaths(conf, allowedPaths, storageRoot);
    List<String> qualified = new ArrayList<>();
    for (String path : paths) {
      String inCatalog = VersionedTables.catalogPath(path);
      if (inCatalog == null) {
        requireFile(path, allowed, readsHidden);
      } else {
        var unused = tables(allowed).inCatalog(inCatalog);
      }
      qualified.add(inCatalog == null ? Location.parse(path, conf).toString() : inCatalog);
    }
    return qualified;
  }

  /** Returns an allowed path as a full URI, whether or not anything is there. */
  public String qualify(String path) throws IOException {
    String inCatalog = VersionedTables.catalogPath(path);
    if (inCatalog != null) {
      return inCatalog;
    }
    var unused = patterns(path, new AllowedPaths(conf, allowedPaths, storageRoot));
    return Location.parse(path, conf).toString();
  }

  private void requireFile(String path, AllowedPaths allowed, boolean readsHidden)
      throws IOException {
    Skip firstSkip = null;
    boolean hasHidden = false;
    for (Location pattern : patterns(path, allowed)) {
      var walk = new PathWalk(allowed, tables(allowed), pattern, readsHidden);
      for (Found found = walk.next(); found != null; found = walk.next()) {
        if (found instanceof Found.File || found instanceof Found.Table) {
          return;
        }
        if (firstSkip == null && found instanceof Found.Unreadable unreadable) {
          firstSkip = unreadable.skip();
        }
        hasHidden |= found instanceof Found.PassedOver passed && passed.isHidden();
      }
    }
    Location location = Location.parse(path, conf);
    if (firstSkip == null && hasHidden) {
      throw RefusedException.invalid(
          "no_files", location + " has only hidden names. To read them, add hidden=true.");
    }
    throw nothingAt(location, allowed, firstSkip);
  }

  private static RefusedException nothingAt(
      Location location, AllowedPaths allowed, @Nullable Skip first) throws IOException {
    if (first != null && REFUSALS_OF_TABLES.contains(first.code())) {
      return new UnreadableException(first.code(), first.detail()).toRefusal(first.origin().file());
    }
    if (first != null) {
      return RefusedException.invalid(
          "no_files",
          location + " has no readable file. " + first.origin().file() + ": " + first.detail());
    }
    if (PathWalk.isGlob(location.path()) || allowed.treeOf(location).status(location) != null) {
      return RefusedException.invalid(
          "no_files", location + " matches no file. Name files, or a folder that has some.");
    }
    return RefusedException.invalid(
        "path_not_found",
        location + " does not exist. Check its spelling, and write it without percent-encoding.");
  }

  /**
   * Returns a test of whether nothing has an imported file's id any more. It is false for a file
   * that may no longer be looked at.
   */
  public IOPredicate<String> goneFiles() throws IOException {
    var allowed = new AllowedPaths(conf, allowedPaths, storageRoot);
    return source -> {
      try {
        Location file = Location.parse(source, conf);
        allowed.require(file);
        return allowed.treeOf(file).status(file) == null;
      } catch (RefusedException | AccessDeniedException e) {
        return false;
      }
    };
  }

  /** Gives access to tables' files, within the allowed folders as they are now. */
  public AllowedFiles allowedFiles() throws IOException {
    return new AllowedFiles(new AllowedPaths(conf, allowedPaths, storageRoot), conf);
  }

  /** Starts to list paths that {@link #check} has returned. */
  public Listing list(List<String> qualifiedPaths, boolean readsHidden) throws IOException {
    var allowed = new AllowedPaths(conf, allowedPaths, storageRoot);
    List<PathWalk> walks = new ArrayList<>();
    List<Found.Table> inCatalogs = new ArrayList<>();
    for (String path : qualifiedPaths) {
      if (VersionedTables.catalogPath(path) != null) {
        inCatalogs.add(tables(allowed).inCatalog(path));
        continue;
      }
      for (Location pattern : patterns(path, allowed)) {
        walks.add(new PathWalk(allowed, tables(allowed), pattern, readsHidden));
      }
    }
    return new Listing(walks, inCatalogs);
  }

  private VersionedTables tables(AllowedPaths allowed) {
    return new VersionedTables(allowed, new AllowedFiles(allowed, conf), opener);
  }

  /**
   * Expands braces that hold a slash into separate patterns, and checks that each pattern is
   * allowed.
   */
  private List<Location> patterns(String path, AllowedPaths allowed) throws IOException {
    Location.parse(path, conf); // This refuses a path with keys before any message can quote it.
    long groups = BRACES_WITH_SLASH.matcher(path).results().count();
    if (path.length() > MAX_PATH_LENGTH || groups > MAX_BRACES_WITH_SLASH) {
      throw RefusedException.invalid(
          "invalid_path",
          "A path may have %d characters, and %d pairs of braces that hold a slash. Split it up."
              .formatted(MAX_PATH_LENGTH, MAX_BRACES_WITH_SLASH));
    }
    List<Location> patterns = new ArrayList<>();
    for (String alternative : groups == 0 ? List.of(path) : expandBraces(path)) {
      Location pattern = Location.parse(alternative, conf);
      allowed.require(pattern);
      patterns.add(pattern);
    }
    return patterns;
  }

  private static List<String> expandBraces(String path) {
    try {
      return GlobExpander.expand(path);
    } catch (IOException e) {
      throw RefusedException.invalid("invalid_path", e.getMessage() + ". Check the glob.");
    }
  }
}
