package io.termdex.segment;

import io.termdex.segment.documents.DocumentTableReader;
import io.termdex.segment.postings.LucenePartition;
import io.termdex.segment.rows.SplitFiles;
import io.termdex.storage.Storage;
import io.termdex.storage.checksum.Damage;
import io.termdex.storage.checksum.PagedFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.IOFunction;

/** Reads a stored segment through, to find damage that no lookup has come across yet. */
public final class SegmentCheck {
  private SegmentCheck() {}

  /** Compares each file with its checksum, and notes the ones that are damaged or missing. */
  public static void checkFiles(
      Storage storage, String indexFolder, LiveSegment segment, boolean hasText, Damage damage)
      throws IOException {
    SegmentInfo info = segment.info();
    String folder = Segment.folder(indexFolder, info);
    if (info.listsFiles()) {
      for (Map.Entry<String, Long> file : info.files().entrySet()) {
        String path = folder + "/" + file.getKey();
        damage.check(path, () -> checkPages(storage, path, file.getValue()));
      }
    } else {
      checkUnlisted(storage, folder, info, hasText, damage);
    }
    Deletions deletions = segment.deletions();
    if (deletions != null) {
      String parent = indexFolder + "/" + LiveSegment.DELETIONS;
      checkFolder(storage, parent, directory -> List.of(deletions.file()), damage);
    }
  }

  private static void checkPages(Storage storage, String path, long length) throws IOException {
    try (PagedFile file = PagedFile.open(storage, path, length)) {
      file.verifyAll();
    }
  }

  /** Checks a segment of format 1 or 2. */
  private static void checkUnlisted(
      Storage storage, String folder, SegmentInfo info, boolean hasText, Damage damage)
      throws IOException {
    List<String> tables = new ArrayList<>();
    for (int split = 0; split < info.tables().size(); split++) {
      tables.add(SplitFiles.Kind.DOCUMENTS.fileName(split));
      if (info.hasFields()) {
        tables.add(SplitFiles.Kind.FIELDS.fileName(split));
      }
      if (hasText) {
        tables.add(SplitFiles.Kind.TEXT.fileName(split));
      }
    }
    checkFolder(storage, folder, directory -> tables, damage);
    for (int partition = 0; partition < info.partitionCount(); partition++) {
      checkFolder(
          storage,
          LucenePartition.folder(folder, partition),
          directory -> SegmentInfos.readLatestCommit(directory).files(true),
          damage);
    }
  }

  /** Whether the counts that a manifest of format 1 gives for a segment are those of its tables. */
  public static boolean hasFigures(Storage storage, String indexFolder, LiveSegment segment)
      throws IOException {
    SegmentInfo info = segment.info();
    String folder = Segment.folder(indexFolder, info);
    if (info.partitionCount()
            != storage.list(folder).stream().filter(LucenePartition::isFolder).count()
        || info.bytes() != bytesIn(storage, folder)) {
      return false;
    }
    try (Segment files = new Segment(storage, indexFolder, info)) {
      for (int split = 0; split < info.tables().size(); split++) {
        SegmentInfo.Table listed = info.tables().get(split);
        DocumentTableReader table = new DocumentTableReader(files.table(split), 0);
        // Only a file that is read by line can have begun in an earlier split.
        if (table.documentCount() != listed.documentCount()
            || (listed.linesBefore() != 0 && (table.documentCount() == 0 || table.line(0) == 0))) {
          return false;
        }
      }
      return hasCounts(segment, segment.reader(files, storage, indexFolder));
    }
  }

  /** What the files of a segment take up, without the tasks' reports. */
  private static long bytesIn(Storage storage, String folder) throws IOException {
    long bytes = 0;
    for (Storage.Entry entry : storage.list(folder)) {
      if (LucenePartition.isFolder(entry)) {
        bytes += bytesIn(storage, folder + "/" + entry.name());
      } else if (!entry.folder() && !entry.name().startsWith(".")) {
        bytes += entry.length();
      }
    }
    return bytes;
  }

  private static boolean hasCounts(LiveSegment segment, LiveSegmentReader reader)
      throws IOException {
    Documents documents = reader.documents();
    Bits live = reader.getLiveDocs();
    long tokens = 0;
    long liveTokens = 0;
    int withTokens = 0;
    for (int document = 0; document < reader.maxDoc(); document++) {
      int length = documents.length(document);
      tokens += length;
      liveTokens += live == null || live.get(document) ? length : 0;
      withTokens += length > 0 ? 1 : 0;
    }
    return segment.documentCount() == reader.numDocs()
        && segment.tokenCount() == liveTokens
        && segment.info().tokenCount() == tokens
        && segment.info().documentsWithTokens() == withTokens;
  }

  private static void checkFolder(
      Storage storage,
      String folder,
      IOFunction<Directory, Collection<String>> files,
      Damage damage)
      throws IOException {
    try (Directory directory = storage.directory(folder)) {
      damage.check(
          folder,
          () -> {
            for (String name : files.apply(directory)) {
              damage.check(folder + "/" + name, () -> checkFile(directory, name));
            }
          });
    }
  }

  private static void checkFile(Directory directory, String name) throws IOException {
    try (IndexInput in = directory.openInput(name, IOContext.READ)) {
      CodecUtil.checksumEntireFile(in);
    }
  }
}
