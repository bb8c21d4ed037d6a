package io.termdex.segment.documents;

import java.util.List;

/**
 * The file that a document is, or is a line or record of.
 *
 * @param source the id of what was uploaded or listed
 * @param name the source again, or the id of an entry if the source is an archive
 * @param rawName the name with no charset applied to it, by which any later job knows the entry
 * @param sequence the place, in the order of all jobs, of the job that added it
 * @param numberMark one of the {@link #NUMBER_MARKS}
 */
public record DocumentFile(
    String source, String name, String rawName, long sequence, String numberMark) {
  /** What stands between a file's name and a line's number in an id. */
  static final String LINE_MARK = "#L";

  /** The same for a file that has rows and no lines, such as Parquet. */
  static final String ROW_MARK = "#R";

  public static final List<String> NUMBER_MARKS = List.of(LINE_MARK, ROW_MARK);

  /** What stands between the name of an mbox and a mail's number. */
  public static final String MAIL_MARK = "#M";

  /** Whether an id starts as those of a file's lines or rows do. */
  public static boolean isNumberedIn(String id, String name) {
    return NUMBER_MARKS.stream().anyMatch(mark -> id.startsWith(name + mark));
  }

  /** The id of a line or row, or of the whole file for 0. */
  public String idOf(long number) {
    return number == 0 ? name : name + numberMark + number;
  }

  public boolean isArchived() {
    return !name.equals(source);
  }
}
