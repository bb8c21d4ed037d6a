package io.termdex.source;

import static io.termdex.source.Packed.file;
import static io.termdex.source.Packed.tar;
import static io.termdex.source.Packed.utf8;
import static io.termdex.source.Packed.zip;
import static io.termdex.source.document.ReadOptions.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.termdex.memory.Allowance;
import io.termdex.memory.MemoryBudget;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.lake.Tables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/** Readers draw what a file makes them hold from the budget, and always give it back. */
class ReaderMemoryTest {
  private static final String LONG_TEXT = "word ".repeat(200_000).strip();

  private final Reading reading = new Reading();

  @AfterEach
  void everythingIsBack() throws IOException {
    reading.close();
    assertThat(MemoryBudget.readerBytesInUse()).isZero();
  }

  @Test
  void nestedDictionariesWaitForAnotherTask() throws Exception {
    byte[] nested = xz(tar(file("a.txt.xz", xz(utf8("one")))));

    assertThat(readAfterWaiting("a.tar.xz", nested).texts())
        .containsExactly("a.tar.xz!/a.txt.xz=one");
  }

  @Test
  void aLargeZipDirectoryWaitsForAnotherTask() throws Exception {
    Packed.Member[] members =
        IntStream.range(0, 1000)
            .mapToObj(n -> file(n + "n".repeat(200), "x"))
            .toArray(Packed.Member[]::new);

    assertThat(readAfterWaiting("a.zip", zip(members)).documents).hasSize(1000);
  }

  @Test
  void aLongRecordWaitsForAnotherTask() throws Exception {
    byte[] records = utf8("{\"a\":\"%s\"}\n{\"a\":\"short\"}\n".formatted(LONG_TEXT).repeat(2));

    assertThat(readAfterWaiting("a.jsonl", records).documents)
        .extracting(Collected.Document::text)
        .containsExactly(LONG_TEXT, "short", LONG_TEXT, "short");
  }

  @Test
  void aLongElementOfAnArrayWaitsForAnotherTask() throws Exception {
    byte[] array = utf8("[{\"a\":\"%s\"},{\"a\":\"short\"}]".formatted(LONG_TEXT));

    assertThat(readAfterWaiting("a.json", array, Reading.BY_RECORD).documents).hasSize(2);
  }

  @Test
  void aLongAvroRowWaitsForAnotherTask() throws Exception {
    var avro = new ByteArrayOutputStream();
    try (var writer = new DataFileWriter<String>(new GenericDatumWriter<>())) {
      writer.create(Schema.create(Schema.Type.STRING), avro).append(LONG_TEXT);
    }

    assertThat(readAfterWaiting("a.avro", avro.toByteArray()).documents).hasSize(1);
  }

  @Test
  void aLongCrawledPageWaitsForAnotherTask() throws Exception {
    String crawl =
        "WARC/1.0\r\nWARC-Type: conversion\r\nContent-Type: text/plain\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n"
            .formatted(LONG_TEXT.length(), LONG_TEXT);

    assertThat(readAfterWaiting("a.warc", utf8(crawl)).documents).hasSize(1);
  }

  @Test
  void aLargeRowGroupWaitsForAnotherTask() throws Exception {
    assertThat(readAfterWaiting("a.parquet", largeParquet()).documents).hasSize(10);
  }

  @Test
  void aDamagedFileKeepsNothing() throws IOException {
    byte[] whole = xz(utf8("word ".repeat(100_000)));

    reading.read("a.txt.xz", Arrays.copyOf(whole, whole.length - 40), DEFAULTS).refused("damaged");
  }

  @Test
  void aRowGroupThatCannotFitBesideItsArchiveIsSkipped() throws IOException {
    byte[] table = largeParquet();
    try (Allowance archive = MemoryBudget.forReading()) {
      archive.draw(archive.most());

      reading.read("a.parquet", table, DEFAULTS).refused("row_group_too_large");
    }
  }

  private byte[] largeParquet() throws IOException {
    return Tables.parquet(
        reading.folder,
        "required binary text (STRING);",
        10,
        options -> options,
        (row, n) -> row.add("text", ("row" + n + " ").repeat(100_000)));
  }

  private static byte[] xz(byte[] content) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var xz = new XZOutputStream(bytes, new LZMA2Options())) {
      xz.write(content);
    }
    return bytes.toByteArray();
  }

  private Collected readAfterWaiting(String name, byte[] bytes) throws Exception {
    return readAfterWaiting(name, bytes, DEFAULTS);
  }

  /**
   * Reads a file in a thread of its own, which must wait while two others hold nearly all of the
   * pool.
   */
  private Collected readAfterWaiting(String name, byte[] bytes, ReadOptions options)
      throws Exception {
    var read = new FutureTask<>(() -> reading.read(name, bytes, options));
    var task = new Thread(read);
    try (Allowance large = MemoryBudget.forReading();
        Allowance rest = MemoryBudget.forReading()) {
      large.draw(large.most());
      CompletableFuture.runAsync(() -> rest.draw(MemoryBudget.heapBytes() / 24 + (1 << 20))).join();
      task.start();
      await()
          .until(
              () ->
                  Arrays.stream(task.getStackTrace())
                      .anyMatch(
                          frame ->
                              frame.getClassName().endsWith(".memory.Pool")
                                  && frame.getMethodName().equals("take")));
      assertThat(read).isNotDone();
    }
    return read.get();
  }
}
