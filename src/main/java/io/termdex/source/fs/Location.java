package io.termdex.source.fs;

import io.termdex.RefusedException;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.CharUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.viewfs.ConfigUtil;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * A file or folder, written as it is in document ids. Hadoop's Path is not used because it cannot
 * hold every name, such as one with a colon.
 *
 * @param fileSystem {@code file:}, or a scheme and authority such as {@code hdfs://host:port}
 * @param path absolute, with no dot segments, no trailing slash and no percent-encoding
 */
record Location(String fileSystem, String path) {
  static final String LOCAL = "file:";
  static final String S3 = "s3a";
  static final String VIEW = "viewfs";

  private static final int DEFAULT_HDFS_PORT = 8020;
  private static final Pattern PARTS =
      Pattern.compile("(?:([a-zA-Z][\\w+.-]*):(?=/)(?://([^/]*))?)?(.*)", Pattern.DOTALL);

  private static final Pattern HOST_AND_PORT = Pattern.compile("([\\w.-]+|\\[[\\w:.%]+])(:\\d+)?");
  private static final Pattern SIGNED =
      Pattern.compile("(?i)[?&](X-Amz-[\\w-]+|AWSAccessKeyId|Signature|delegation)=");

  /** Qualifies a path or URI from the settings alone, with no look-up and no connection. */
  static Location parse(String text, Configuration conf) throws IOException {
    Matcher parts = PARTS.matcher(text);
    if (text.isBlank() || text.indexOf('\0') >= 0 || !parts.matches()) {
      throw RefusedException.invalid(
          "invalid_path", "A path is empty or holds a NUL character. Name a file or a folder.");
    }
    URI defaults = FileSystem.getDefaultUri(conf);
    String scheme = parts.group(1) == null ? defaults.getScheme() : parts.group(1);
    String authority = parts.group(2) == null ? "" : parts.group(2);
    String path = parts.group(3);
    boolean relative = parts.group(1) == null && !path.startsWith("/");
    if (scheme.equalsIgnoreCase("file") && (authority.isEmpty() || authority.equals("localhost"))) {
      String base = relative ? System.getProperty("user.dir") : "";
      return new Location(LOCAL, normalize(base + "/" + path));
    }
    scheme = scheme.toLowerCase(Locale.ROOT);
    if (authority.isEmpty() && scheme.equals(defaults.getScheme())) {
      authority = Objects.requireNonNullElse(defaults.getAuthority(), "");
    }
    String base =
        relative ? "/user/" + UserGroupInformation.getCurrentUser().getShortUserName() : "";
    refuseCredentials(scheme, authority, path);
    return new Location(fileSystem(scheme, authority, conf), normalize(base + "/" + path));
  }

  /** A key may hold a slash, and then its first part looks like a port. A bucket has no port. */
  private static void refuseCredentials(String scheme, String authority, String path) {
    if ((!authority.isEmpty() && !HOST_AND_PORT.matcher(authority).matches())
        || (scheme.equals(S3) && authority.contains(":"))
        || SIGNED.matcher(path).find()) {
      throw RefusedException.invalid(
          "invalid_path",
          "A path holds a user, a key or a token, or its host is malformed. Write"
              + " scheme://host/folder, and put keys in termdex.hadoop.properties.");
    }
  }

  private static String fileSystem(String scheme, String authority, Configuration conf) {
    if (scheme.equals(VIEW) && authority.isEmpty()) {
      return VIEW + "://" + ConfigUtil.getDefaultMountTableName(conf);
    }
    if (authority.isEmpty() || scheme.equals("file") || !isInstalled(scheme, conf)) {
      throw RefusedException.invalid(
          "unsupported_path",
          "Termdex cannot read %s://%s. Write file:/folder, or a URI with a host, such as hdfs://namenode/folder or s3a://bucket/folder."
              .formatted(scheme, authority));
    }
    return scheme + "://" + (scheme.equals("hdfs") ? withPort(authority, conf) : authority);
  }

  private static boolean isInstalled(String scheme, Configuration conf) {
    try {
      FileSystem.getFileSystemClass(scheme, conf);
      return true;
    } catch (IOException | RuntimeException unknownOrWithoutItsJar) {
      return false;
    }
  }

  private static String withPort(String authority, Configuration conf) {
    String host = authority.replaceFirst(":\\d+$", "");
    if (conf.getTrimmedStringCollection("dfs.nameservices").contains(host)) {
      return host;
    }
    String lowerCase = authority.toLowerCase(Locale.ROOT);
    return host.equals(authority) ? lowerCase + ":" + DEFAULT_HDFS_PORT : lowerCase;
  }

  private static String normalize(String path) {
    Deque<String> names = new ArrayDeque<>();
    for (String name : path.split("/", -1)) {
      if (name.equals("..")) {
        names.pollLast();
      } else if (!name.isEmpty() && !name.equals(".")) {
        names.addLast(name);
      }
    }
    return "/" + String.join("/", names);
  }

  static boolean isLocal(URI uri) {
    return "file".equals(uri.getScheme());
  }

  boolean isLocal() {
    return fileSystem.equals(LOCAL);
  }

  boolean hasScheme(String scheme) {
    return fileSystem.startsWith(scheme + ":");
  }

  boolean isRoot() {
    return path.equals("/");
  }

  List<String> names() {
    return isRoot() ? List.of() : List.of(path.substring(1).split("/", -1));
  }

  String name() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  Location parent() {
    return withPath(path.substring(0, Math.max(1, path.lastIndexOf('/'))));
  }

  Location child(String name) {
    return withPath(isRoot() ? path + name : path + "/" + name);
  }

  Location withPath(String other) {
    return new Location(fileSystem, other);
  }

  boolean contains(Location other) {
    return fileSystem.equals(other.fileSystem)
        && other.path.startsWith(path)
        && (isRoot()
            || other.path.length() == path.length()
            || other.path.charAt(path.length()) == '/');
  }

  /** NIO takes the bytes of a {@code file:///} URI as they are, whatever the locale. */
  URI toUri() {
    return URI.create((isLocal() ? "file://" : fileSystem) + (isPlain(path) ? path : escape(path)));
  }

  /** Most paths need no escaping, and asking is far quicker than doing it. */
  private static boolean isPlain(String path) {
    for (int at = 0; at < path.length(); at++) {
      char character = path.charAt(at);
      if (!CharUtils.isAsciiAlphanumeric(character) && "/._-".indexOf(character) < 0) {
        return false;
      }
    }
    return true;
  }

  private static String escape(String path) {
    return URLEncoder.encode(path, StandardCharsets.UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  @Override
  public String toString() {
    return fileSystem + path;
  }
}
