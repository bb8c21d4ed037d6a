package io.termdex.source.fs;

import io.termdex.RefusedException;
import io.termdex.source.document.UnreadableException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Recognizes and opens the tables of Delta Lake, Iceberg and Hudi. They keep the files of earlier
 * versions beside the live ones, so reading all files would count deleted and updated rows again.
 */
final class VersionedTables {
  private static final String ICEBERG_FOLDER = "metadata";
  private static final Pattern ICEBERG_VERSION =
      Pattern.compile("(v\\d+|\\d{5,}-[\\p{XDigit}-]+)(\\.gz)?\\.metadata\\.json(\\.gz)?");
  private static final Pattern ICEBERG_METADATA = Pattern.compile("\\.metadata\\.json(\\.gz)?\\z");
  private static final Pattern CATALOG_SCHEME = Pattern.compile("(?i)iceberg:");
  private static final Pattern IN_CATALOG =
      Pattern.compile("(?i)iceberg:(//[\\w.-]+(/[^/]+){2,})/?");

  /** A table may be kept in several formats at once. The first of these is then read. */
  enum Format {
    DELTA("Delta Lake", "_delta_log"),
    ICEBERG("Iceberg", ICEBERG_FOLDER),
    HUDI("Hudi", ".hoodie");

    private final String label;
    private final String marker;

    Format(String label, String marker) {
      this.label = label;
      this.marker = marker;
    }

    /** The refusal of a path that means only some of the files in such a table's folder. */
    UnreadableException refusalOfPart(Location folder) {
      return UnreadableException.ofTable(
          this == HUDI
              ? "The folder belongs to a table of Hudi, which Termdex cannot read. Export the table's rows over a plain folder whenever they change, and mirror that folder."
              : "The folder belongs to a table of %s, which also keeps rows that have left it. Name the whole table: %s"
                  .formatted(label, folder));
    }
  }

  private final AllowedPaths allowed;
  private final AllowedFiles files;
  private final TableOpener opener;

  VersionedTables(AllowedPaths allowed, AllowedFiles files, TableOpener opener) {
    this.allowed = allowed;
    this.files = files;
    this.opener = opener;
  }

  /** Returns a path that names a table in a catalog in its one spelling, and null for any other. */
  static @Nullable String catalogPath(String path) {
    if (!CATALOG_SCHEME.matcher(path).lookingAt()) {
      return null;
    }
    var parts = IN_CATALOG.matcher(path);
    if (!parts.matches()) {
      throw RefusedException.invalid(
          "invalid_path", "Write a table of a catalog as iceberg://CATALOG/db/table.");
    }
    return "iceberg:" + parts.group(1);
  }

  static boolean isIcebergVersion(Location file) {
    return file.parent().name().equals(ICEBERG_FOLDER)
        && ICEBERG_VERSION.matcher(file.name()).matches();
  }

  /** The format of the table whose folder has these entries, or null if it is no table. */
  @Nullable Format formatOf(Location folder, List<FileTree.Status> children) throws IOException {
    return formatOf(
        folder,
        marker ->
            children.stream()
                .anyMatch(
                    child -> child.type() == FileTree.Type.FOLDER && child.name().equals(marker)));
  }

  /**
   * The format of the table in this folder, or null. It asks for each format's marker, and does not
   * list the folder.
   */
  @Nullable Format formatOf(Location folder) throws IOException {
    return formatOf(
        folder,
        marker -> {
          FileTree.Status status = allowed.treeOf(folder).status(folder.child(marker));
          return status != null && status.type() == FileTree.Type.FOLDER;
        });
  }

  private @Nullable Format formatOf(Location folder, IOPredicate<String> hasFolder)
      throws IOException {
    for (Format format : Format.values()) {
      try {
        if (hasFolder.test(format.marker)
            && (format != Format.ICEBERG || holdsIcebergVersions(folder.child(format.marker)))) {
          return format;
        }
      } catch (AccessDeniedException e) {
        // Access is often granted to one folder, and not to those above or beside it.
      }
    }
    return null;
  }

  private boolean holdsIcebergVersions(Location metadata) throws IOException {
    FileTree tree = allowed.treeOf(metadata);
    return tree.status(metadata.child("version-hint.text")) != null
        || tree.children(metadata).stream()
            .anyMatch(file -> ICEBERG_VERSION.matcher(file.name()).matches());
  }

  Found.Table inFolder(Format format, Location folder) throws IOException {
    if (format == Format.HUDI) {
      throw format.refusalOfPart(folder);
    }
    var kind =
        format == Format.DELTA ? TableOpener.Kind.DELTA_FOLDER : TableOpener.Kind.ICEBERG_FOLDER;
    String path = folder.toString();
    return new Found.Table(
        asKey(path), path, Objects.requireNonNull(opener.open(kind, path, files)));
  }

  /** Returns null unless the file is the metadata of an Iceberg table. */
  Found.@Nullable Table ofMetadata(Location file) throws IOException {
    return ICEBERG_METADATA.matcher(file.name()).find()
        ? named(TableOpener.Kind.ICEBERG_METADATA, file.toString())
        : null;
  }

  Found.Table inCatalog(String path) throws IOException {
    return Objects.requireNonNull(named(TableOpener.Kind.ICEBERG_CATALOG, path));
  }

  /**
   * Opens a table that is named by its metadata file or in a catalog. Its folder, and so its place
   * in the listing, is known only once it is open. A failure therefore refuses the request, where
   * otherwise it would be a skip.
   */
  private Found.@Nullable Table named(TableOpener.Kind kind, String path) throws IOException {
    try {
      TableVersion version = opener.open(kind, path, files);
      return version == null
          ? null
          : new Found.Table(asKey(files.allowedId(version.location())), path, version);
    } catch (UnreadableException e) {
      throw e.toRefusal(path);
    }
  }

  private static String asKey(String folder) {
    return folder.endsWith("/") ? folder : folder + "/";
  }
}
