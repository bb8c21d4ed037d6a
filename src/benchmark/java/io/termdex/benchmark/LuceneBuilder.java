package io.termdex.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.LineNumberReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Builds with Lucene's {@code IndexWriter}, set up for speed. */
final class LuceneBuilder {
  private static final int LINES_PER_BATCH = 1024;

  private final Iterator<String> files;
  private final Unit unit;
  private final Store storeText;
  private @Nullable LineNumberReader lines;
  private String linesFile = "";

  private LuceneBuilder(List<String> files, Unit unit, Store storeText) {
    this.files = files.iterator();
    this.unit = unit;
    this.storeText = storeText;
  }

  /** Takes a file that lists the input files, the index folder, the unit and whether to store. */
  public static void main(String[] arguments) throws Exception {
    List<String> files = Files.readAllLines(Path.of(arguments[0]));
    Path folder = Path.of(arguments[1]);
    Unit unit = Unit.valueOf(arguments[2]);
    Store storeText = Boolean.parseBoolean(arguments[3]) ? Store.YES : Store.NO;
    Builder.serve(() -> new LuceneBuilder(files, unit, storeText).build(folder));
  }

  private Build build(Path folder) throws Exception {
    Stopwatch stopwatch = Stopwatch.start();
    IndexWriterConfig config =
        new IndexWriterConfig(new StandardAnalyzer())
            .setRAMBufferSizeMB(512)
            .setUseCompoundFile(false)
            .setMaxFullFlushMergeWaitMillis(0);
    config.getMergePolicy().setNoCFSRatio(0);
    double seconds;
    long documents;
    try (Directory directory = FSDirectory.open(folder);
        IndexWriter writer = new IndexWriter(directory, config)) {
      onAllCores(() -> index(writer));
      writer.commit();
      // Closing waits for merges, which a searcher need not.
      seconds = stopwatch.seconds();
      documents = writer.getDocStats().numDocs;
    }
    Build build = new Build(seconds, documents, Corpus.under(folder).bytes());
    IOUtils.rm(folder);
    return build;
  }

  private static <T> void onAllCores(Callable<T> work) throws Exception {
    int cores = Runtime.getRuntime().availableProcessors();
    ExecutorService threads = Executors.newFixedThreadPool(cores);
    try {
      for (Future<T> thread : threads.invokeAll(Collections.nCopies(cores, work))) {
        thread.get();
      }
    } finally {
      threads.shutdown();
    }
  }

  private boolean index(IndexWriter writer) throws IOException {
    Field id = new StringField("id", "", Store.YES);
    Field text = new TextField("text", "", storeText);
    List<Field> fields = List.of(id, text);
    for (List<Text> batch = nextBatch(); !batch.isEmpty(); batch = nextBatch()) {
      for (Text document : batch) {
        id.setStringValue(document.id());
        text.setStringValue(document.text());
        writer.addDocument(fields);
      }
    }
    // Left to the commit, all threads' buffers would be written by one.
    return writer.flushNextBuffer();
  }

  private List<Text> nextBatch() throws IOException {
    if (unit == Unit.LINE) {
      return nextLines();
    }
    String file = nextFile();
    return file == null
        ? List.of()
        : List.of(new Text("file:" + file, new String(Files.readAllBytes(Path.of(file)), UTF_8)));
  }

  private synchronized @Nullable String nextFile() {
    return files.hasNext() ? files.next() : null;
  }

  private synchronized List<Text> nextLines() throws IOException {
    List<Text> batch = new ArrayList<>();
    while (batch.size() < LINES_PER_BATCH) {
      if (lines == null) {
        String file = nextFile();
        if (file == null) {
          break;
        }
        linesFile = file;
        lines =
            new LineNumberReader(new InputStreamReader(Files.newInputStream(Path.of(file)), UTF_8));
      }
      String line = lines.readLine();
      if (line == null) {
        lines.close();
        lines = null;
      } else if (isDocument(line)) {
        batch.add(new Text("file:" + linesFile + "#L" + lines.getLineNumber(), line));
      }
    }
    return batch;
  }

  /** Termdex's rule: the line decodes and has a token. */
  private static boolean isDocument(String line) {
    int index = 0;
    while (index < line.length() && !Character.isLetterOrDigit(line.codePointAt(index))) {
      index++;
    }
    return index < line.length() && line.indexOf('\uFFFD') < 0;
  }

  private record Text(String id, String text) {}
}
