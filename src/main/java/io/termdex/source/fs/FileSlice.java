package io.termdex.source.fs;

/**
 * The part of a file that one mapper reads: the lines that start at or after byte {@code start} and
 * before byte {@code end}. Of Parquet and ORC it holds the groups of rows whose middle lies there,
 * and of Avro and SequenceFile the blocks whose marker starts there. Of CSV it holds the rows
 * between two sure starts of a row, one at or after each bound. Most slices are whole files.
 */
public record FileSlice(InputFile file, long start, long end) {
  public static FileSlice of(InputFile file) {
    return new FileSlice(file, 0, file.length());
  }

  public long length() {
    return end - start;
  }
}
