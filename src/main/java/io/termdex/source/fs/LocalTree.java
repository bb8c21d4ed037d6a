package io.termdex.source.fs;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Lists the local file system. Paths are made from URIs, because a JVM in an ASCII locale garbles
 * other characters in a path made from a string.
 */
final class LocalTree implements FileTree {
  private static final int MAX_NAME_BYTES = 255;
  private static final String INODE_MARK = ",ino=";

  @Override
  public Location resolve(Location location) throws IOException {
    try {
      return location.withPath(withoutSlash(toPath(location).toRealPath().toUri().getPath()));
    } catch (FileSystemException e) {
      return location.isRoot() ? location : resolve(location.parent()).child(location.name());
    }
  }

  @Override
  public @Nullable Status status(Location location) throws IOException {
    if (location.name().getBytes(StandardCharsets.UTF_8).length > MAX_NAME_BYTES) {
      return null;
    }
    return status(location.name(), toPath(location));
  }

  static @Nullable Status status(String name, Path path) throws IOException {
    try {
      return status(name, attributes(path, NOFOLLOW_LINKS));
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  private static Status status(String name, BasicFileAttributes attributes) {
    Type type = Type.SPECIAL;
    if (attributes.isRegularFile()) {
      type = Type.FILE;
    } else if (attributes.isDirectory()) {
      type = Type.FOLDER;
    } else if (attributes.isSymbolicLink()) {
      type = Type.LINK;
    }
    long time = attributes.lastModifiedTime().toMillis();
    return new Status(name, type, attributes.size(), time, inodeOf(attributes), false);
  }

  /**
   * On Unix the key reads {@code (dev=801,ino=1234)}. The device is left out, since its number may
   * change with each mount. Asking for the inode by name would take another call for each file.
   */
  private static String inodeOf(BasicFileAttributes attributes) {
    String key = String.valueOf(attributes.fileKey());
    int mark = key.indexOf(INODE_MARK);
    return mark < 0 ? "" : key.substring(mark + INODE_MARK.length(), key.length() - 1);
  }

  @Override
  public List<Status> children(Location folder) throws IOException {
    List<Status> statuses = new ArrayList<>();
    try (DirectoryStream<Path> children = Files.newDirectoryStream(toPath(folder))) {
      for (Path child : children) {
        try {
          statuses.add(child(folder, child));
        } catch (NoSuchFileException e) {
          // Removed since the folder was opened, so it is not among the folder's files.
        }
      }
    } catch (NoSuchFileException | NotDirectoryException e) {
      return List.of();
    } catch (DirectoryIteratorException e) {
      throw new IOException(e);
    }
    return statuses;
  }

  private static Status child(Location folder, Path child) throws IOException {
    String name = String.valueOf(child.getFileName());
    if (!StringUtils.isAsciiPrintable(name)) {
      URI uri = child.toUri();
      name = lastName(uri.getPath());
      if (!toPath(folder.child(name)).equals(child)) {
        return new Status(lastName(uri.getRawPath()), Type.MISNAMED);
      }
    }
    return status(name, attributes(child, NOFOLLOW_LINKS));
  }

  /**
   * Reads a file's attributes. If a parent is not a folder, NIO throws a general exception, which
   * this turns into "no such file".
   */
  private static BasicFileAttributes attributes(Path path, LinkOption option) throws IOException {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class, option);
    } catch (AccessDeniedException e) {
      throw e;
    } catch (FileSystemException e) {
      Path parent = path.getParent();
      throw parent == null || Files.isDirectory(parent) ? e : new NoSuchFileException(e.getFile());
    }
  }

  private static String lastName(String path) {
    String trimmed = withoutSlash(path);
    return trimmed.substring(trimmed.lastIndexOf('/') + 1);
  }

  private static String withoutSlash(String path) {
    return path.length() > 1 && path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
  }

  private static Path toPath(Location location) {
    return Path.of(location.toUri());
  }
}
