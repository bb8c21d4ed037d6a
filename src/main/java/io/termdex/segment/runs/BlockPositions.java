package io.termdex.segment.runs;

import io.termdex.analysis.Joiners;
import java.io.IOException;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Decodes the positions and joiners of one block, one group at a time and only forwards. */
final class BlockPositions {
  /** The gaps between the positions of the current group. */
  final int[] gaps = new int[BitPacking.GROUP];

  private final ByteArrayDataInput in = new ByteArrayDataInput();
  private final BytesRef spelled = new BytesRef(Joiners.LONGEST);
  private int spelledCode = Joiners.NONE;
  private int[] palette = new int[1];

  /** What was taken off each of the block's gaps. */
  private int floor;

  /** The number of the group that is decoded, or -1 before the block's first. */
  private int group;

  /** Offsets in the cursor's window, which stays put once it shows the whole block. */
  private int nextGroupAt;

  private int joinersAt;
  private int joinerBits;

  /** Starts on a new block. */
  void forget() {
    group = -1;
  }

  /**
   * @param paletteAt the offset of the palette within the block's body
   */
  void decodeGroup(BlockCursor block, int paletteAt, int wanted) throws IOException {

    if (block.header.isSingle()) {
      gaps[0] = block.header.position;
      palette[0] = block.header.joiner;
      joinersAt = 0;
      joinerBits = 0;
    } else {
      if (group < 0) {
        int at = block.showBody(Integer.MAX_VALUE) + paletteAt;
        readPalette(block.window, at);
      }
      readGroup(block.window, wanted, block.header.occurrences);
    }
    group = wanted;
  }

  /** The joiner of an occurrence in the current group, or null if it has none. */
  @Nullable BytesRef joiner(byte[] window, int occurrence) {
    int code = joinerCode(window, occurrence);
    if (code != spelledCode) {
      spelledCode = code;
      spelled.length = Joiners.spell(code, spelled.bytes);
    }
    return code == Joiners.NONE ? null : spelled;
  }

  int joinerCode(byte[] window, int occurrence) {
    return palette[
        BitPacking.readOne(window, joinersAt, occurrence & (BitPacking.GROUP - 1), joinerBits)];
  }

  private void readPalette(byte[] window, int at) {
    in.reset(window, at, window.length - at);
    int sizeAndFlag = in.readVInt();
    int size = sizeAndFlag >>> 1;
    floor = (sizeAndFlag & 1) == 0 ? 0 : in.readVInt();
    palette = ArrayUtil.grow(palette, size);
    for (int place = 0; place < size; place++) {
      palette[place] = in.readVInt();
    }
    nextGroupAt = in.getPosition();
  }

  private void readGroup(byte[] window, int wanted, int occurrences) {
    int at = nextGroupAt;
    for (int skipped = group + 1; skipped < wanted; skipped++) {
      int bits = positionBits(window[at]) + RunEncoder.joinerBits(window[at]);
      at += 1 + BitPacking.byteCount(BitPacking.GROUP, bits);
    }
    int size = Math.min(BitPacking.GROUP, occurrences - wanted * BitPacking.GROUP);
    int positionBits = positionBits(window[at]);
    joinersAt = BitPacking.read(window, at + 1, size, positionBits, gaps, 0);
    for (int index = 0; floor > 0 && index < BitPacking.GROUP; index++) {
      gaps[index] += floor;
    }
    joinerBits = RunEncoder.joinerBits(window[at]);
    nextGroupAt = joinersAt + BitPacking.byteCount(size, joinerBits);
  }

  private static int positionBits(byte widths) {
    return Byte.toUnsignedInt(widths) >>> RunEncoder.JOINER_WIDTH_BITS;
  }
}
