package io.termdex.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.storage.remote.BlockCache;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Random;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.CheckIndex;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.OutputStreamDataOutput;
import org.apache.lucene.store.RandomAccessInput;
import org.junit.jupiter.api.Test;

/** What every {@link Storage#directory} promises. */
public abstract class DirectoryContract extends StorageContract {
  @Test
  void readingDoesNotMakeTheFolder() throws IOException {
    try (Directory directory = storage.directory("absent")) {
      assertThat(directory.listAll()).isEmpty();
      assertThatThrownBy(() -> directory.openInput("file", IOContext.DEFAULT))
          .isInstanceOf(NoSuchFileException.class)
          .hasMessageContaining("absent/file");
      assertThatThrownBy(() -> directory.fileLength("file"))
          .isInstanceOf(NoSuchFileException.class);
    }
    assertThat(storage.exists("absent")).isFalse();
  }

  @Test
  void nameThatIsWrittenAgainServesTheNewBytes() throws IOException {
    try (Directory directory = storage.directory("folder")) {
      write(new byte[] {1});
      assertThatThrownBy(() -> write(new byte[0])).isInstanceOf(FileAlreadyExistsException.class);
      try (IndexInput old = directory.openInput("file", IOContext.DEFAULT)) {
        assertThat(old.readByte()).isEqualTo((byte) 1);
        writer.delete("folder/file");
        write(new byte[] {2});
        try (IndexInput fresh = directory.openInput("file", IOContext.DEFAULT)) {
          assertThat(fresh.readByte()).isEqualTo((byte) 2);
        }
      }
    }
  }

  @Test
  void luceneReadsAnIndexInIt() throws IOException {
    try (Directory source = new ByteBuffersDirectory()) {
      try (IndexWriter index = new IndexWriter(source, new IndexWriterConfig())) {
        for (int i = 0; i < 5_000; i++) {
          index.addDocument(List.of(new TextField("text", "all all w" + i, Field.Store.NO)));
        }
      }
      for (String name : source.listAll()) {
        try (IndexInput in = source.openInput(name, IOContext.READONCE);
            OutputStream out = storage.create("segment/copy/" + name)) {
          new OutputStreamDataOutput(out).copyBytes(in, in.length());
        }
      }
    }
    writer.sync("segment");

    try (Directory copy = storage.directory("segment/copy");
        DirectoryReader reader = DirectoryReader.open(copy);
        CheckIndex check = new CheckIndex(copy)) {
      assertThat(reader.totalTermFreq(new Term("text", "all"))).isEqualTo(10_000);
      assertThat(check.checkIndex().clean).isTrue();
    }
  }

  @Test
  void slicesAndClonesReadWhatWasWrittenAcrossBlockEdges() throws IOException {
    byte[] bytes = new byte[40 * BlockCache.BLOCK_BYTES + 5];
    new Random(3).nextBytes(bytes);
    try (Directory directory = storage.directory("folder")) {
      write(bytes);
      try (IndexInput file = directory.openInput("file", IOContext.DEFAULT)) {
        checkSlicesAndClones(file, bytes);
      }
    }
  }

  /** Reads around the edges of a file's first 40 blocks. */
  static void checkSlicesAndClones(IndexInput file, byte[] bytes) throws IOException {
    Random random = new Random(3);
    ByteBuffer expected = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    for (int round = 0; round < 500; round++) {
      int at = (1 + random.nextInt(39)) * BlockCache.BLOCK_BYTES - random.nextInt(20);
      int start = random.nextInt(at);
      int end = at + 16 + random.nextInt(bytes.length - at - 15);
      try (IndexInput slice = file.slice("slice", start, end - start)) {
        checkSequential(slice.clone(), at - start, expected, at, end);
        checkRandom(slice.randomAccessSlice(0, end - start), at - start, expected, at);
      }
    }
  }

  private static void checkSequential(
      IndexInput input, int offset, ByteBuffer expected, int at, int end) throws IOException {
    input.seek(offset);
    assertThat(input.readLong()).isEqualTo(expected.getLong(at));
    assertThat(input.readInt()).isEqualTo(expected.getInt(at + 8));
    assertThat(input.readShort()).isEqualTo(expected.getShort(at + 12));
    byte[] rest = new byte[end - at - 14];
    input.readBytes(rest, 0, rest.length);
    assertThat(ByteBuffer.wrap(rest)).isEqualTo(expected.slice(at + 14, rest.length));
    assertThat(input.getFilePointer()).isEqualTo(input.length());
    assertThatThrownBy(input::readByte).isInstanceOf(EOFException.class);
  }

  private static void checkRandom(RandomAccessInput input, int offset, ByteBuffer expected, int at)
      throws IOException {
    assertThat(input.readLong(offset)).isEqualTo(expected.getLong(at));
    assertThat(input.readInt(offset)).isEqualTo(expected.getInt(at));
    assertThat(input.readShort(offset)).isEqualTo(expected.getShort(at));
    assertThat(input.readByte(offset)).isEqualTo(expected.get(at));
    assertThatThrownBy(() -> input.readLong(input.length() - 7))
        .isInstanceOfAny(EOFException.class, IndexOutOfBoundsException.class);
  }

  protected void write(byte[] bytes) throws IOException {
    try (OutputStream out = storage.create("folder/file")) {
      out.write(bytes);
    }
  }
}
