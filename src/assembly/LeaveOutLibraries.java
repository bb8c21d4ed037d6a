import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Run by Maven: copies the job's jar to the service's resources without the libraries that the
 * service has too, and lists those. {@code PackedJob} puts them back.
 */
final class LeaveOutLibraries {
  /** All but the parsers, which only the parsing JVM loads. */
  private static final Pattern SHARED =
      Pattern.compile("lib/((s3/)?[^/]+|parsers/(commons-logging|log4j-api|slf4j-api)-[^/]+)");

  private LeaveOutLibraries() {}

  /** Takes the whole jar, and the folder of resources. */
  public static void main(String[] arguments) throws IOException {
    Path resources = Path.of(arguments[1]);
    SortedSet<String> leftOut = new TreeSet<>();
    try (var whole = new ZipFile(arguments[0]);
        var rest =
            new ZipOutputStream(
                new BufferedOutputStream(
                    Files.newOutputStream(resources.resolve("termdex-job.jar"))))) {
      for (ZipEntry entry : Collections.list(whole.entries())) {
        if (SHARED.matcher(entry.getName()).matches()) {
          leftOut.add(entry.getName());
        } else {
          var copy = new ZipEntry(entry.getName());
          copy.setTime(entry.getTime());
          rest.putNextEntry(copy);
          whole.getInputStream(entry).transferTo(rest);
        }
      }
    }
    Files.write(resources.resolve("termdex-job.libraries"), leftOut);
  }
}
