package io.termdex.segment.postings;

import io.termdex.storage.Storage;
import java.io.IOException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;

/** A partition of formats 1 and 2: a folder with a Lucene index of one segment. */
public final class LucenePartition implements Partition {
  private static final String FOLDER_PREFIX = "part-";

  private final Directory directory;
  private final DirectoryReader reader;

  public LucenePartition(Storage storage, String segmentFolder, int number) throws IOException {
    directory = storage.directory(folder(segmentFolder, number));
    try {
      reader = DirectoryReader.open(directory);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(directory);
      throw e;
    }
  }

  public static String folder(String segmentFolder, int number) {
    return segmentFolder + "/" + FOLDER_PREFIX + number;
  }

  public static boolean isFolder(Storage.Entry entry) {
    return entry.folder() && entry.name().startsWith(FOLDER_PREFIX);
  }

  @Override
  public Terms terms(PostingsField field) throws IOException {
    return Terms.getTerms(reader.leaves().get(0).reader(), field.luceneName());
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(reader, directory);
  }
}
