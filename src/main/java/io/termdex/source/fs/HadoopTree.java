package io.termdex.source.fs;

import io.termdex.source.fs.FileTree.Status;
import io.termdex.storage.remote.FileSystems;
import io.termdex.storage.remote.S3Fault;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;
import org.apache.hadoop.util.functional.FutureIO;
import org.jspecify.annotations.Nullable;

/** Lists HDFS, S3 and Hadoop's other remote file systems. They have no links to resolve. */
final class HadoopTree implements FileTree {
  private static final Pattern COLUMNAR = Pattern.compile("(?i)\\.(parquet|orc)\\z");

  private final Configuration conf;

  HadoopTree(Configuration conf) {
    this.conf = conf;
  }

  @Override
  public Location resolve(Location location) {
    return location;
  }

  @Override
  public @Nullable Status status(Location location) throws IOException {
    if (location.path().contains(":") && !location.hasScheme(Location.S3)) {
      return null; // HDFS has no such names, and throws when asked for one.
    }
    Status status = status(location.toUri());
    return status != null && mayBeMarker(status) && isAlsoFolder(location)
        ? new Status(status.name(), Type.FOLDER)
        : status;
  }

  @Nullable Status status(URI location) throws IOException {
    Path path = new Path(location);
    try {
      FileSystem files = fileSystem(path, conf);
      FileStatus status = files.getFileStatus(path);
      if (status.isFile() && files instanceof ViewFileSystemOverloadScheme mounts) {
        // A mount table hides the file's id.
        var target = mounts.getMountPathInfo(path, conf);
        status = target.getTargetFs().getFileStatus(target.getPathOnTarget());
      }
      return status(status).named(path.getName());
    } catch (FileNotFoundException e) {
      return null;
    } catch (AccessControlException e) {
      throw new AccessDeniedException(location.toString());
    } catch (IOException e) {
      throw explained(e, path);
    }
  }

  /**
   * S3A takes every 403 for a lack of access to one path, which callers pass over. A wrong key or
   * clock concerns all paths, so it must not look like that.
   */
  private IOException explained(IOException failure, Path path) {
    return S3Fault.of(failure, () -> fileSystem(path, conf).listStatusIterator(path).hasNext())
        .filter(fault -> fault.kind() != S3Fault.Kind.ACCESS_DENIED)
        .map(IOException.class::cast)
        .orElse(failure);
  }

  private static Status status(FileStatus status) {
    Type type = status.isDirectory() ? Type.FOLDER : Type.FILE;
    String tag = tagOf(status);
    return new Status(
        status.getPath().getName(),
        status.isSymlink() ? Type.LINK : type,
        status.getLen(),
        modifiedAt(status),
        tag,
        !isS3(status.getPath()) && (tag.isEmpty() || OpenFiles.mayBeOpen(status)));
  }

  private static String tagOf(FileStatus status) {
    if (isS3(status.getPath())) {
      // A server may quote the ETag of a single object, and not those in a listing.
      return status instanceof EtagSource object
          ? Objects.requireNonNullElse(object.getEtag(), "").replace("\"", "")
          : "";
    }
    return status instanceof HdfsFileStatus hdfs && hdfs.getFileId() > 0
        ? Long.toString(hdfs.getFileId())
        : "";
  }

  @Override
  public Status exact(Location file, Status listed) throws IOException {
    Status status = listed;
    try {
      if (listed.tag().isEmpty()) {
        status = Objects.requireNonNullElse(status(file.toUri()), listed);
      }
      if (!status.isRough()) {
        return status;
      }
      try (FSDataInputStream bytes = open(file.toUri())) {
        long length = OpenFiles.visibleLength(bytes, status.length());
        return new Status(
            status.name(), status.type(), length, status.modifiedAt(), status.tag(), false);
      }
    } catch (FileNotFoundException | AccessControlException | AccessDeniedException e) {
      return status; // The mapper will meet the same fault and report it as a skip.
    } catch (IOException e) {
      if (!OpenFiles.hasLostItsWriter(e)) {
        throw e;
      }
      // Claim one more byte, so that a mapper opens even an empty file and reports the fault.
      return new Status(
          status.name(),
          status.type(),
          status.length() + 1,
          status.modifiedAt(),
          status.tag(),
          false);
    }
  }

  @Override
  public boolean isAlsoFolder(Location file) throws IOException {
    if (!file.hasScheme(Location.S3)) {
      return false;
    }
    Path path = new Path(file.toUri());
    try {
      // S3A gives the object itself only if no key lies below its name.
      var entries = fileSystem(path, conf).listStatusIterator(path);
      return entries.hasNext() && !entries.next().getPath().toUri().getPath().equals(file.path());
    } catch (IOException e) {
      IOException failure = explained(e, path);
      if (failure instanceof FileNotFoundException || failure instanceof AccessDeniedException) {
        return false;
      }
      throw failure;
    }
  }

  /** Some tools make a folder on S3 by storing an empty object under its name. */
  private static boolean mayBeMarker(Status status) {
    return status.type() == Type.FILE && status.length() == 0;
  }

  FSDataInputStream open(URI file) throws IOException {
    Path path = new Path(file);
    FileSystem files = fileSystem(path, conf);
    try {
      if (!isS3(path) || COLUMNAR.matcher(path.getName()).find()) {
        return files.open(path);
      }
      // After one seek back, S3A would otherwise make a request for every 64 KiB.
      return FutureIO.awaitFuture(
          files.openFile(path).opt("fs.s3a.experimental.input.fadvise", "sequential").build());
    } catch (IOException e) {
      throw explained(e, path);
    }
  }

  /**
   * Rounds times on S3 down to seconds. Some servers give milliseconds in a listing and seconds for
   * a single object, and the file would then seem to have changed.
   */
  private static long modifiedAt(FileStatus status) {
    long millis = status.getModificationTime();
    return isS3(status.getPath()) ? millis - millis % 1000 : millis;
  }

  private static FileSystem fileSystem(Path path, Configuration conf) throws IOException {
    return FileSystems.of(path.toUri(), conf);
  }

  private static boolean isS3(Path path) {
    return FileSystems.isS3(path.toUri());
  }

  @Override
  public List<Status> children(Location folder) throws IOException {
    Path path = new Path(folder.toUri());
    try {
      List<Status> children = new ArrayList<>();
      FileSystem files = fileSystem(path, conf);
      // A listing with the files' blocks tells which of them are open.
      RemoteIterator<? extends FileStatus> rest =
          files instanceof DistributedFileSystem
              ? files.listLocatedStatus(path)
              : files.listStatusIterator(path);
      while (rest.hasNext()) {
        FileStatus child = rest.next();
        // An S3 key with an empty name or ".." in it comes back as a path outside the folder.
        Path parent = child.getPath().getParent();
        if (parent != null && parent.toUri().getPath().equals(folder.path())) {
          children.add(status(child));
        }
      }
      return isS3(path) ? withoutMarkers(children) : children;
    } catch (FileNotFoundException e) {
      return List.of();
    } catch (AccessControlException e) {
      throw new AccessDeniedException(folder.toString());
    } catch (IOException e) {
      throw explained(e, path);
    }
  }

  private static List<Status> withoutMarkers(List<Status> children) {
    Set<String> folders =
        children.stream()
            .filter(child -> child.type() == Type.FOLDER)
            .map(Status::name)
            .collect(Collectors.toSet());
    return children.stream()
        .filter(child -> !mayBeMarker(child) || !folders.contains(child.name()))
        .toList();
  }

  /** Whether HDFS says that a writer has the file open. */
  boolean isOpen(URI file) throws IOException {
    Path path = new Path(file);
    try {
      FileSystem files = fileSystem(path, conf);
      if (files instanceof ViewFileSystemOverloadScheme mounts) {
        var target = mounts.getMountPathInfo(path, conf);
        files = target.getTargetFs();
        path = target.getPathOnTarget();
      }
      return files instanceof DistributedFileSystem hdfs && !hdfs.isFileClosed(path);
    } catch (FileNotFoundException | AccessControlException e) {
      return false;
    }
  }
}
