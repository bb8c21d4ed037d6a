package io.termdex.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.termdex.storage.checksum.DamagedFileException;
import io.termdex.storage.checksum.PagedFile;
import io.termdex.storage.checksum.PagedOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.Random;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.apache.lucene.util.IOSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a file with page checksums promises, on every kind of storage. */
public abstract class PagedFileContract extends DirectoryContract {
  private static final int PAGE = PagedFile.PAGE_BYTES;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, PAGE - 1, PAGE, 8 * PAGE, 8 * PAGE + 1, 300 * PAGE + 5})
  void aPagedFileGivesBackWhatWasWritten(int length) throws IOException {
    byte[] bytes = randomBytes(length);
    try (PagedFile file = PagedFile.open(storage, "paged", writePaged("paged", bytes))) {
      assertThat(readAll(file.content())).isEqualTo(bytes);
      byte[] head = new byte[Math.min(length, 32)];
      file.head().readBytes(head, 0, head.length);
      assertThat(head).isEqualTo(Arrays.copyOf(bytes, head.length));
    }
  }

  @Test
  void slicesAndClonesOfAPagedFileReadAcrossPages() throws IOException {
    byte[] bytes = randomBytes(40 * PAGE + 5);
    try (PagedFile file = PagedFile.open(storage, "paged", writePaged("paged", bytes))) {
      checkSlicesAndClones(file.content(), bytes);
    }
  }

  /** One reader does all the reads, so that what it remembers of a page is tested too. */
  @Test
  void aReadFailsIfAndOnlyIfItTouchesADamagedPage() throws IOException {
    byte[] bytes = randomBytes(5 * PAGE);
    long length = writePaged("intact", bytes);
    copyWithFlippedByte("intact", "damaged", 2 * PAGE + 1000);
    Random random = new Random(5);
    int base = 77;
    try (PagedFile file = PagedFile.open(storage, "damaged", length)) {
      IndexInput in = file.content().slice("slice", base, bytes.length - base);
      RandomAccessInput cells = in.randomAccessSlice(0, in.length());
      for (int round = 0; round < 5000; round++) {
        int at = (1 + random.nextInt(4)) * PAGE - 20 + random.nextInt(25);
        int width = 1 << random.nextInt(5);
        boolean isRandom = width <= Long.BYTES && random.nextBoolean();
        in.seek(at - base);
        IOSupplier<byte[]> read =
            isRandom ? () -> readAt(cells, at - base, width) : () -> readNext(in, width, random);
        if (at + width > 2 * PAGE && at < 3 * PAGE) {
          assertThatThrownBy(read::get)
              .isInstanceOf(DamagedFileException.class)
              .hasMessageContaining("damaged");
        } else {
          assertThat(read.get()).isEqualTo(Arrays.copyOfRange(bytes, at, at + width));
        }
      }
    }
  }

  @Test
  void everyByteAfterTheContentIsChecked() throws IOException {
    long length = writePaged("intact", randomBytes(PAGE + 1));
    for (int at = PAGE; at < length; at++) {
      String path = "flipped-" + at;
      copyWithFlippedByte("intact", path, at);
      assertThatThrownBy(
              () -> {
                try (PagedFile file = PagedFile.open(storage, path, length)) {
                  file.verifyAll();
                }
              })
          .isInstanceOf(DamagedFileException.class)
          .hasMessageContaining(path);
    }
  }

  @Test
  void aPagedFileOfAnotherLengthOrNoneIsRefused() throws IOException {
    long length = writePaged("paged", randomBytes(10));

    assertThatThrownBy(() -> PagedFile.open(storage, "paged", length + 1))
        .isInstanceOf(DamagedFileException.class);
    assertThatThrownBy(() -> PagedFile.open(storage, "absent/paged", length))
        .isInstanceOf(NoSuchFileException.class)
        .hasMessageContaining("absent/paged");
    assertThat(storage.exists("absent")).isFalse();
  }

  /** Writes by every method, so that numbers fall across the end of the buffer. */
  private long writePaged(String path, byte[] bytes) throws IOException {
    Random random = new Random(bytes.length);
    ByteBuffer rest = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    try (PagedOutput out = new PagedOutput(storage, path)) {
      while (rest.remaining() >= 20) {
        out.writeInt(rest.getInt());
        out.writeLong(rest.getLong());
        out.writeByte(rest.get());
        byte[] some = new byte[random.nextInt(8)];
        rest.get(some);
        out.writeBytes(some, some.length);
      }
      out.writeBytes(bytes, rest.position(), rest.remaining());
      return out.storedLength();
    }
  }

  private void copyWithFlippedByte(String from, String to, int at) throws IOException {
    try (InputStream in = storage.open(from);
        OutputStream out = storage.create(to)) {
      byte[] stored = in.readAllBytes();
      stored[at] ^= 4;
      out.write(stored);
    }
  }

  private static byte[] readAt(RandomAccessInput in, int at, int width) throws IOException {
    ByteBuffer value = ByteBuffer.allocate(width).order(ByteOrder.LITTLE_ENDIAN);
    return (switch (width) {
          case 1 -> value.put(in.readByte(at));
          case 2 -> value.putShort(in.readShort(at));
          case 4 -> value.putInt(in.readInt(at));
          default -> value.putLong(in.readLong(at));
        })
        .array();
  }

  private static byte[] readNext(IndexInput in, int width, Random random) throws IOException {
    ByteBuffer value = ByteBuffer.allocate(width).order(ByteOrder.LITTLE_ENDIAN);
    switch (random.nextInt(3) == 0 ? 0 : width) {
      case 0 -> in.readBytes(value.array(), 0, width);
      case 1 -> value.put(in.readByte());
      case 2 -> value.putShort(in.readShort());
      case 4 -> value.putInt(in.readInt());
      case 8 -> value.putLong(in.readLong());
      default -> {
        long[] longs = new long[1];
        int[] ints = new int[2];
        in.readLongs(longs, 0, 1);
        in.readInts(ints, 0, 2);
        value.putLong(longs[0]).putInt(ints[0]).putInt(ints[1]);
      }
    }
    return value.array();
  }

  private static byte[] readAll(IndexInput in) throws IOException {
    byte[] bytes = new byte[(int) in.length()];
    in.readBytes(bytes, 0, bytes.length);
    return bytes;
  }

  private static byte[] randomBytes(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }
}
