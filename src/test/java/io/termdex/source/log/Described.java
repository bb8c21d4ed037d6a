package io.termdex.source.log;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.source.Collected;
import io.termdex.source.document.Origin;
import io.termdex.value.Form;
import io.termdex.value.Reading;
import io.termdex.value.ValueReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.util.BytesRef;

/**
 * A sink that also keeps each document's fields, with its time as the moment that it was read as.
 */
public final class Described extends Collected {
  /** One for each document. */
  public final List<String> descriptions = new ArrayList<>();

  private record Placed(int offset, BytesRef value) {}

  private final List<String> pending = new ArrayList<>();
  private final List<Placed> placed = new ArrayList<>();

  @Override
  public void field(
      String name, byte[] utf8, int from, int to, int textOffset, ValueReader reader) {
    String value = new String(utf8, from, to - from, StandardCharsets.UTF_8);
    if (textOffset >= 0) {
      placed.add(new Placed(textOffset, new BytesRef(Arrays.copyOfRange(utf8, from, to))));
    }
    if (name.equals("time")) {
      var reading = new Reading();
      reader.read(new BytesRef(value), reading);
      value =
          reading.form() == Form.MOMENT
              ? Instant.ofEpochSecond(reading.major(), reading.minor()).toString()
              : "?" + value;
    }
    pending.add(name + "=" + value);
  }

  @Override
  public void record(Origin origin, long line, String id, byte[] text) throws IOException {
    for (Placed each : placed) {
      assertThat(new BytesRef(text, each.offset, each.value.length))
          .as("a value lies where it is said to")
          .isEqualTo(each.value);
    }
    super.record(origin, line, id, text);
    descriptions.add(String.join(" ", pending));
    pending.clear();
    placed.clear();
  }
}
