package io.termdex.recovery;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.lucene.util.IORunnable;
import org.apache.lucene.util.IOUtils;

/**
 * A folder of logs that are held open, written in pieces that end anywhere, and rotated in each of
 * the ways that logrotate has. A rotation of two steps may be left after the first for a while.
 */
final class LogFolder implements Closeable {
  private static final int MAX_ROTATED = 3;

  private final FileSystem files;
  private final String uri;
  private final Random random;
  private final List<Log> logs = new ArrayList<>();

  /** Each file's bytes before any compression, by name. */
  private final Map<String, ByteArrayOutputStream> contents = new TreeMap<>();

  private final List<String> history = new ArrayList<>();
  private int serials;
  private int names;

  LogFolder(String uri, Configuration hadoop, Random random) throws IOException {
    FileSystem found = new Path(uri).getFileSystem(hadoop);
    this.files = found instanceof LocalFileSystem local ? local.getRaw() : found;
    this.uri = uri;
    this.random = random;
    // So there is always something to read, whatever the options.
    store("always.jsonl", "{\"id\":\"r1\",\"message\":\"never rotated\"}\n".getBytes(UTF_8));
    List<LogKind> kinds = new ArrayList<>(List.of(LogKind.values()));
    Collections.shuffle(kinds, random);
    for (LogKind kind : kinds) {
      Log log = new Log(kind, /* isCopied= */ logs.size() % 2 == 0);
      logs.add(log);
      log.append();
    }
  }

  String uri() {
    return uri;
  }

  /** Makes a few changes. */
  void change() throws IOException {
    history.add("--");
    for (int step = random.nextInt(8); step >= 0; step--) {
      logs.get(random.nextInt(logs.size())).change();
    }
  }

  /** The words of {@link LogKind#SERIAL} in all the lines that have ended. */
  Set<String> serials() {
    Set<String> found = new TreeSet<>();
    for (ByteArrayOutputStream content : contents.values()) {
      String text = content.toString(UTF_8);
      LogKind.SERIAL
          .matcher(text.substring(0, text.lastIndexOf('\n') + 1))
          .results()
          .forEach(serial -> found.add(serial.group()));
    }
    return found;
  }

  /** The latest changes, to explain a failure with. */
  @Override
  public String toString() {
    return String.join("\n", history.subList(Math.max(0, history.size() - 30), history.size()));
  }

  @Override
  public void close() throws IOException {
    IOUtils.applyToAll(logs, Log::closeFile);
  }

  private Path path(String name) {
    return new Path(uri + "/" + name);
  }

  private void store(String name, byte[] content) throws IOException {
    history.add("write " + name + ", " + content.length + " bytes");
    try (OutputStream file = files.create(path(name));
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      out.write(content);
    }
    contents.put(name, new ByteArrayOutputStream());
    contents.get(name).write(content);
  }

  private void rename(String from, String to) throws IOException {
    history.add("rename " + from + " to " + to);
    files.mkdirs(path(to).getParent());
    assertThat(files.rename(path(from), path(to))).as(from).isTrue();
    contents.put(to, contents.remove(from));
  }

  private void delete(String name) throws IOException {
    history.add("delete " + name);
    assertThat(files.delete(path(name), false)).as(name).isTrue();
    contents.remove(name);
  }

  /** One program's log, and the files that were rotated out of it. */
  private final class Log {
    private final LogKind kind;
    private final boolean isCopied;

    /** Newest first. */
    private final List<String> rotated = new ArrayList<>();

    private FSDataOutputStream out;
    private ByteArrayOutputStream written;
    private byte[] unwritten = {};
    private IORunnable secondStep;

    Log(LogKind kind, boolean isCopied) {
      this.kind = kind;
      this.isCopied = isCopied;
    }

    void change() throws IOException {
      if (secondStep != null) {
        finishRotation();
        return;
      }
      switch (out == null ? -1 : random.nextInt(rotated.isEmpty() ? 12 : 17)) {
        case 0, 1, 2 -> rotate();
        case 12, 13 -> compress(random.nextInt(rotated.size()));
        case 14 -> delete(rotated.remove(random.nextInt(rotated.size())));
        case 15 -> moveAway(random.nextInt(rotated.size()));
        case 16 -> swapForALookalike(random.nextInt(rotated.size()));
        default -> append();
      }
      if (secondStep != null && random.nextBoolean()) {
        finishRotation();
      }
    }

    /** Half of the time it stops anywhere, which may be within an event, a line or a character. */
    void append() throws IOException {
      if (out == null) {
        openFile();
      }
      var text = new ByteArrayOutputStream();
      text.write(unwritten);
      for (int event = random.nextInt(random.nextInt(10) == 0 ? 40 : 3); event >= 0; event--) {
        text.write(kind.event(++serials, random).getBytes(UTF_8));
      }
      byte[] bytes = text.toByteArray();
      int end = random.nextBoolean() ? bytes.length : awkwardEnd(bytes);
      history.add("append " + end + " of " + bytes.length + " bytes to " + kind.fileName);
      out.write(bytes, 0, end);
      out.hflush();
      written.write(bytes, 0, end);
      unwritten = Arrays.copyOfRange(bytes, end, bytes.length);
    }

    /** Seldom would a random byte be within a character, or next to the end of a line. */
    private int awkwardEnd(byte[] bytes) {
      int end = random.nextInt(bytes.length);
      int wanted = random.nextInt(4);
      while (end < bytes.length
          && !(wanted == 0
              || (wanted == 1 && (bytes[end] & 0xC0) == 0x80)
              || (wanted == 2 && bytes[end] == '\n')
              || (wanted == 3 && end > 0 && bytes[end - 1] == '\n'))) {
        end++;
      }
      return end;
    }

    private void rotate() throws IOException {
      if (isCopied) {
        copyAndTruncate();
      } else {
        rotateByRenaming();
      }
    }

    /** The program goes on writing to the renamed file until it is told. */
    private void rotateByRenaming() throws IOException {
      rename(kind.fileName, nextRotatedName());
      secondStep =
          () -> {
            if (random.nextBoolean()) {
              append();
            }
            closeFile();
            if (random.nextBoolean()) {
              openFile();
            }
          };
    }

    private void copyAndTruncate() throws IOException {
      store(nextRotatedName(), written.toByteArray());
      secondStep =
          () -> {
            closeFile();
            openFile();
          };
    }

    private void compress(int number) throws IOException {
      String plain = rotated.get(number);
      if (!plain.endsWith(".gz")) {
        store(plain + ".gz", contents.get(plain).toByteArray());
        rotated.set(number, plain + ".gz");
        secondStep = () -> delete(plain);
      }
    }

    private void moveAway(int number) throws IOException {
      String name = rotated.get(number);
      rotated.set(number, "old/" + unusedName() + compression(name));
      rename(name, rotated.get(number));
    }

    /** The new file has other events, but the length and the time of the one that goes. */
    private void swapForALookalike(int number) throws IOException {
      String name = rotated.get(number);
      String text = contents.get(name).toString(ISO_8859_1);
      rotated.set(number, unusedName() + compression(name));
      store(
          rotated.get(number),
          LogKind.SERIAL
              .matcher(text)
              .replaceAll(serial -> serial.group().replace('x', 'y'))
              .getBytes(ISO_8859_1));
      files.setTimes(
          path(rotated.get(number)), files.getFileStatus(path(name)).getModificationTime(), -1);
      delete(name);
    }

    /** Takes a name as with logrotate's dateext, or else moves each numbered file up by one. */
    private String nextRotatedName() throws IOException {
      if (rotated.size() == MAX_ROTATED) {
        delete(rotated.remove(MAX_ROTATED - 1));
      }
      if (random.nextInt(3) == 0) {
        rotated.add(0, unusedName());
        return rotated.get(0);
      }
      for (int number = rotated.size() - 1; number >= 0; number--) {
        String name = rotated.get(number);
        if (name.startsWith(kind.fileName + ".")) {
          int suffix = name.charAt(kind.fileName.length() + 1) - '0';
          rotated.set(number, kind.fileName + "." + (suffix + 1) + compression(name));
          rename(name, rotated.get(number));
        }
      }
      rotated.add(0, kind.fileName + ".1");
      return rotated.get(0);
    }

    private String unusedName() {
      return kind.fileName + "-" + (20261200 + ++names);
    }

    private static String compression(String name) {
      return name.endsWith(".gz") ? ".gz" : "";
    }

    private void finishRotation() throws IOException {
      IORunnable step = secondStep;
      secondStep = null;
      step.run();
    }

    private void openFile() throws IOException {
      history.add("start " + kind.fileName);
      out = files.create(path(kind.fileName));
      written = new ByteArrayOutputStream();
      contents.put(kind.fileName, written);
      unwritten = kind.banner().getBytes(UTF_8);
    }

    private void closeFile() throws IOException {
      IOUtils.close(out);
      out = null;
    }
  }
}
