package io.termdex.storage.checksum;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ZstdFramesTest {
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 65_536, 3 << 20, 5 << 20})
  void aWholeFrameIsReadEvenAfterADamagedOne(int length) {
    byte[] content = new byte[length];
    new Random(length).nextBytes(content);
    byte[] frame = Zstd.compress(content);

    assertThatThrownBy(() -> ZstdFrames.decompress(Arrays.copyOf(frame, frame.length - 1), length))
        .isInstanceOf(ZstdException.class);
    assertThat(ZstdFrames.decompress(frame, length)).isEqualTo(content);
  }
}
