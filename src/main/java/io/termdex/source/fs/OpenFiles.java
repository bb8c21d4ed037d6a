package io.termdex.source.fs;

import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.CannotObtainBlockLengthException;
import org.apache.hadoop.hdfs.client.HdfsDataInputStream;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.hdfs.protocol.HdfsLocatedFileStatus;

/**
 * Files that are open for writing on HDFS. The NameNode does not hear of each flush, so only a
 * DataNode knows how much of such a file can be read.
 */
final class OpenFiles {
  private OpenFiles() {}

  /** Only a status that comes with the file's blocks can say that it is closed. */
  static boolean mayBeOpen(FileStatus status) {
    if (status instanceof HdfsLocatedFileStatus located && located.getLocatedBlocks() != null) {
      return located.getLocatedBlocks().isUnderConstruction();
    }
    return status.isFile() && status instanceof HdfsFileStatus;
  }

  /** {@code knownLength} is the one that the NameNode gave. */
  static long visibleLength(FSDataInputStream file, long knownLength) throws IOException {
    if (file instanceof HdfsDataInputStream hdfs) {
      return hdfs.getVisibleLength();
    }
    // WebHDFS does not tell, so what follows is counted. That is at most one block.
    long from = Math.max(0, knownLength - 1);
    file.seek(from);
    return from + file.transferTo(OutputStream.nullOutputStream());
  }

  /** Whether opening a file failed because no DataNode knows the length of its last block. */
  static boolean hasLostItsWriter(IOException failure) {
    return failure instanceof CannotObtainBlockLengthException;
  }
}
