package io.termdex.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.Funnels;
import io.termdex.index.manifest.ImportLog;
import io.termdex.source.DocumentReader;
import io.termdex.source.fs.InputFile;
import java.util.List;

/**
 * Picks, among the imported files outside an import's paths, those that may have been moved into
 * them. An index may hold millions of others, which are not worth a call to the file system each.
 */
final class MovedIn {
  /**
   * A sign is a stamp, a tag or a name that a moved file keeps. This many take 8 MB, and any more
   * only make the filter pick more files in vain.
   */
  private static final int MOST_SIGNS = 2_000_000;

  private static final int SIGNS_OF_A_FILE = 3;
  private static final double SHARE_PICKED_IN_VAIN = 1e-6;

  private final BloomFilter<CharSequence> signs;

  MovedIn(long newFiles) {
    signs =
        BloomFilter.create(
            Funnels.stringFunnel(UTF_8),
            Math.min(MOST_SIGNS, SIGNS_OF_A_FILE * newFiles),
            SHARE_PICKED_IN_VAIN);
  }

  /** Takes a new file under the paths. */
  void add(InputFile file) {
    String name = nameOf(file.source());
    String uncompressed = DocumentReader.uncompressedName(name);
    signsOf(file.source(), Fingerprints.stamp(file), file.tag()).forEach(signs::put);
    if (!uncompressed.equals(name)) {
      signs.put(sign(file.source(), "name", uncompressed));
    }
  }

  /** Whether a new file has its length and time, or its tag, or its name but for compression. */
  boolean mayInclude(ImportLog.Entry entry) {
    return signs.mightContain(sign(entry.source(), "name", nameOf(entry.source())))
        || signsOf(entry.source(), entry.stamp(), entry.tag()).stream()
            .anyMatch(signs::mightContain);
  }

  private static List<String> signsOf(String source, long stamp, String tag) {
    String ofStamp = sign(source, "stamp", stamp);
    return tag.isEmpty() ? List.of(ofStamp) : List.of(ofStamp, sign(source, "tag", tag));
  }

  /** A sign holds within one file system, so that an import never waits for another. */
  private static String sign(String source, String kind, Object value) {
    int afterScheme = source.indexOf(':') + 1;
    int path =
        source.startsWith("//", afterScheme) ? source.indexOf('/', afterScheme + 2) : afterScheme;
    return source.substring(0, path) + " " + kind + " " + value;
  }

  private static String nameOf(String source) {
    return source.substring(source.lastIndexOf('/') + 1);
  }
}
