package io.termdex.source.fs;

/**
 * The part of a file that one mapper reads: the lines that start at or after byte {@code start} and
 * before byte {@code end}. Of Parquet and ORC it holds the groups of rows whose middle lies there,
 * and of Avro and SequenceFile the blocks whose marker starts there. Of CSV it holds the rows
 * between two sure starts of a row, one at or after each bound. Most slices are whole files.
 */
public record FileSlice(InputFile file, long start, long end) {
  /** All that is to be read of the file. */
  public static FileSlice of(InputFile file) {
    return new FileSlice(file, file.start(), file.length());
  }

  /** Whether no slice of the file comes before this one. */
  public boolean opensReading() {
    return start == file.start();
  }

  /** Whether no slice of the file comes after this one. */
  public boolean endsReading() {
    return end == file.length();
  }

  public long length() {
    return end - start;
  }
}
