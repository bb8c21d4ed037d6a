package io.termdex.source.fs;

import io.termdex.RefusedException;
import io.termdex.source.document.Origin;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.fs.FileTree.Status;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.hadoop.fs.GlobPattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds what one path means, in the order of the ids. It follows a link only where the path spells
 * its name out, and matches globs against listings, so no pattern can climb out of a folder.
 *
 * <p>Each step carries two locations: the one shown in ids, and the real one with links resolved.
 * Only the folders on the way to the current file are held in memory.
 */
final class PathWalk {
  /** A folder's entries that are still to come, and the names of the path that lie below them. */
  private record OpenFolder(
      Location shown,
      Location real,
      Iterator<Status> children,
      boolean readsHidden,
      List<String> below) {}

  private final AllowedPaths allowed;
  private final VersionedTables tables;
  private final Location pattern;
  private final List<String> names;
  private final boolean readsHidden;
  private final Deque<OpenFolder> folders = new ArrayDeque<>();
  private final Map<String, Predicate<String>> globs = new HashMap<>();

  /** Files and folders such as {@code run[1]}, whose names look like globs but exist as typed. */
  private final Set<Location> takenAsTyped = new HashSet<>();

  private boolean hasStarted;

  PathWalk(AllowedPaths allowed, VersionedTables tables, Location pattern, boolean readsHidden) {
    this.allowed = allowed;
    this.tables = tables;
    this.pattern = pattern;
    this.names = pattern.names();
    this.readsHidden = readsHidden;
  }

  static boolean isGlob(String text) {
    return text.chars().anyMatch(character -> "*?[{\\".indexOf(character) >= 0);
  }

  /** Returns null at the end. */
  @Nullable Found next() throws IOException {
    Found found = hasStarted ? null : start();
    while (found == null && !folders.isEmpty()) {
      OpenFolder folder = folders.getLast();
      if (folder.children().hasNext()) {
        found = child(folder, folder.children().next());
      } else {
        folders.removeLast();
      }
    }
    return found;
  }

  /** The id of the file or folder that holds all that this walk can find. */
  String base() {
    return plainStart().toString();
  }

  /**
   * Whether the path would mean a file that has this id. Ask only once the walk has passed its
   * place.
   */
  boolean covers(String source) {
    List<String> wanted = pattern.withPath(source.substring(pattern.fileSystem().length())).names();
    if (wanted.size() < names.size()) {
      return false;
    }
    Location folder = pattern.withPath("/");
    for (int depth = 0; depth < names.size(); depth++) {
      String name = names.get(depth);
      if (!name.equals(wanted.get(depth))
          && (!isGlob(name)
              || takenAsTyped.contains(folder.child(name))
              || !matchesIfValid(name, wanted.get(depth)))) {
        return false;
      }
      folder = folder.child(wanted.get(depth));
    }
    return true;
  }

  private @Nullable Found start() throws IOException {
    hasStarted = true;
    Location start = plainStart();
    return named(start, names.subList(start.names().size(), names.size()));
  }

  private Location plainStart() {
    return pattern.withPath(
        "/" + String.join("/", names.stream().takeWhile(name -> !isGlob(name)).toList()));
  }

  private @Nullable Found named(Location shown, List<String> rest) throws IOException {
    Location real = allowed.resolve(shown);
    try {
      Status status = allowed.treeOf(real).status(real);
      if (status != null && rest.isEmpty() && !allowed.allows(real) && !allowed.isStorage(real)) {
        return unreadable(shown, status.type(), UnreadableException.link());
      }
      if (status == null) {
        return null;
      }
      if (status.type() == FileTree.Type.FILE && rest.isEmpty()) {
        // A table is listed at its folder's place, which a walk through a glob has already passed.
        // So only a path with no glob can name a table by its metadata file.
        Found table = folders.isEmpty() ? tables.ofMetadata(shown) : null;
        if (table != null) {
          return table;
        }
        if (!folders.isEmpty() && VersionedTables.isIcebergVersion(shown)) {
          return unreadable(
              shown,
              status.type(),
              UnreadableException.ofTable(
                  "Name the metadata file of a table of Iceberg without a glob."));
        }
      }
      if (status.type() == FileTree.Type.FILE && allowed.treeOf(real).isAlsoFolder(real)) {
        // The folder's files follow the file, whose name sorts before theirs.
        Found refusal = visit(shown, real, new Status(status.name(), FileTree.Type.FOLDER), rest);
        if (refusal != null) {
          return refusal;
        }
      }
      return visit(shown, real, status, rest);
    } catch (AccessDeniedException e) {
      return unreadable(shown, FileTree.Type.FILE, skipFor(e));
    }
  }

  private @Nullable Found child(OpenFolder folder, Status child) throws IOException {
    Location shown = folder.shown().child(child.name());
    boolean isBookkeeping = Bookkeeping.isName(child.name());
    if (isBookkeeping || (!folder.readsHidden() && Bookkeeping.isHidden(shown))) {
      return new Found.PassedOver(key(shown.toString(), child.type()), !isBookkeeping);
    }
    Location real = folder.real().child(child.name());
    return visit(
        shown,
        real.hasScheme(Location.VIEW) && child.type() != FileTree.Type.LINK
            ? allowed.resolve(real)
            : real,
        child,
        folder.below());
  }

  private @Nullable Found visit(Location shown, Location real, Status status, List<String> rest)
      throws IOException {
    if (allowed.isStorage(real) || (!rest.isEmpty() && status.type() == FileTree.Type.FILE)) {
      return null;
    }
    return switch (status.type()) {
      case FILE -> new Found.File(pinned(shown, real, status));
      case FOLDER -> enter(shown, real, rest);
      case LINK -> unreadable(shown, status.type(), UnreadableException.link());
      case SPECIAL -> unreadable(shown, status.type(), UnreadableException.notAFile());
      case MISNAMED ->
          unreadable(
              shown,
              status.type(),
              new UnreadableException("invalid_id", "The name is not UTF-8. Rename it."));
    };
  }

  private @Nullable Found enter(Location shown, Location real, List<String> rest)
      throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException("Interrupted while listing " + shown);
    }
    FileTree tree = allowed.treeOf(real);
    String name = rest.isEmpty() ? "" : rest.get(0);
    List<String> below = rest.isEmpty() ? rest : rest.subList(1, rest.size());
    try {
      if (!rest.isEmpty() && !isGlob(name)) {
        return named(shown.child(name), below);
      }
      if (!rest.isEmpty() && tree.status(real.child(name)) != null) {
        takenAsTyped.add(shown.child(name));
        return named(shown.child(name), below);
      }
      if (!allowed.allows(real)) {
        return unreadable(shown, FileTree.Type.FOLDER, UnreadableException.link());
      }
      Predicate<String> matches = rest.isEmpty() ? any -> true : glob(name);
      // The folder of a table that a path names is not listed, since it may hold a million files.
      VersionedTables.Format format = folders.isEmpty() ? tables.formatOf(real) : null;
      List<Status> entries = format == null ? tree.children(real) : List.of();
      format = format == null ? tables.formatOf(real, entries) : format;
      if (format != null && rest.isEmpty()) {
        return tables.inFolder(format, shown);
      }
      if (format != null) {
        throw format.refusalOfPart(shown);
      }
      requireNoTableAbove(real);
      Iterator<Status> children =
          entries.stream()
              .filter(child -> matches.test(child.name()))
              .sorted(Comparator.comparing(child -> key(child.name(), child.type())))
              .iterator();
      // A glob such as _* asks for hidden names.
      folders.addLast(
          new OpenFolder(
              shown, real, children, readsHidden || Bookkeeping.startsAsHidden(name), below));
      return null;
    } catch (AccessDeniedException e) {
      return unreadable(shown, FileTree.Type.FOLDER, skipFor(e));
    } catch (UnreadableException e) {
      return unreadable(shown, FileTree.Type.FOLDER, e);
    }
  }

  /** A table's metadata is read on the way, and S3A reports a wrong key there as a denial too. */
  private static UnreadableException skipFor(AccessDeniedException denial) throws IOException {
    IOException cause =
        UnreadableException.ofS3(denial).orElseGet(UnreadableException::permissionDenied);
    if (cause instanceof UnreadableException skip) {
      return skip;
    }
    throw cause;
  }

  /**
   * Refuses a folder that lies inside a table. Only the parents that this walk has not listed need
   * a look.
   */
  private void requireNoTableAbove(Location real) throws IOException {
    Location listed = folders.isEmpty() ? null : folders.getLast().real();
    Location folder = real;
    while (!folder.isRoot() && !folder.parent().equals(listed) && allowed.allows(folder.parent())) {
      folder = folder.parent();
      VersionedTables.Format format = tables.formatOf(folder);
      if (format != null) {
        throw format.refusalOfPart(folder);
      }
    }
  }

  private boolean matchesIfValid(String glob, String name) {
    try {
      return glob(glob).test(name);
    } catch (RefusedException invalid) {
      return false; // It can only have been meant as typed.
    }
  }

  private Predicate<String> glob(String text) {
    try {
      return globs.computeIfAbsent(text, absent -> new GlobPattern(text)::matches);
    } catch (RuntimeException e) { // Its type differs between shaded and unshaded Hadoop.
      throw RefusedException.invalid(
          "invalid_path",
          "Nothing is named " + text + ", and it is not a valid glob. Check its brackets.");
    }
  }

  /** A folder sorts where its files do: {@code a/b} comes after {@code a.txt}. */
  private static String key(String name, FileTree.Type type) {
    return type == FileTree.Type.FOLDER && !name.endsWith("/") ? name + "/" : name;
  }

  private InputFile pinned(Location shown, Location real, Status listed) throws IOException {
    Status status = listed.isRough() ? allowed.treeOf(real).exact(real, listed) : listed;
    return InputFile.listed(shown, real, status);
  }

  private static Found unreadable(Location shown, FileTree.Type type, UnreadableException cause) {
    String id = shown.toString();
    return new Found.Unreadable(key(id, type), cause.toSkip(new Origin(id, id), 0));
  }
}
