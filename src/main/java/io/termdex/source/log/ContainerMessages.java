package io.termdex.source.log;

import io.termdex.source.document.DocumentSink;
import io.termdex.source.document.Origin;
import io.termdex.source.document.ReadOptions;
import io.termdex.source.document.RecordMemory;
import io.termdex.source.document.UnreadableException;
import io.termdex.source.record.JsonWithin;
import io.termdex.source.text.Encoding;
import io.termdex.source.text.Lines;
import io.termdex.source.text.SecondCharset;
import io.termdex.source.text.Utf8Validator;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Makes a document of each message in a container's log. Documents must come in the order of their
 * first lines, so while one stream is in the middle of a message, those of the other wait.
 */
final class ContainerMessages implements AutoCloseable {
  /** What a waiting message takes beside its text. */
  private static final int BYTES_PER_MESSAGE = 512;

  private static final class Message {
    final long line;
    final boolean isOfStderr;
    final Map<String, String> fields;
    final BytesRefBuilder text = new BytesRefBuilder();
    boolean isOpen;

    Message(long line, boolean isOfStderr, Map<String, String> fields) {
      this.line = line;
      this.isOfStderr = isOfStderr;
      this.fields = fields;
    }
  }

  private final Layout layout;
  private final FirstLines inner;
  private final FieldReaders readers;
  private final Origin origin;
  private final DocumentSink sink;
  private final JsonWithin json;
  private final LineFields innerFields = new LineFields();
  private final Utf8Validator validator = new Utf8Validator();
  private final RecordMemory memory = new RecordMemory();
  private final OpenStreams streams = new OpenStreams();
  private final Deque<Message> waiting = new ArrayDeque<>();
  private long waitingBytes;
  private @Nullable SecondCharset second;

  /** For stdout and stderr, the last message. */
  private final @Nullable Message[] last = new Message[2];

  /** {@code inner} finds the fields in a message that is plain text. */
  ContainerMessages(
      Layout layout, FirstLines inner, Origin origin, ReadOptions options, DocumentSink sink) {
    this.layout = layout;
    this.inner = inner;
    this.origin = origin;
    this.sink = sink;
    readers = new FieldReaders(options.valueReader(), options);
    json = new JsonWithin(origin, options, sink);
  }

  /** Returns the last start of a line at which no message was open. */
  LineStart read(Lines lines) throws IOException {
    long offset = 0;
    long linesBefore = 0;
    second = layout == Layout.DOCKER ? null : lines.takeFallback();
    while (lines.next()) {
      long number = lines.number();
      if (streams.areClosedAt(number)) {
        offset = lines.offset();
        linesBefore = number - 1;
      }
      giveEnded(number);
      ContainerLine line = ContainerLine.of(layout, lines);
      take(lines, line);
      streams.note(line, number);
    }
    giveEnded(Long.MAX_VALUE);
    return new LineStart(offset, linesBefore);
  }

  private void take(Lines lines, @Nullable ContainerLine line) throws IOException {
    // The CRI may cut a message within a character, so that only the whole can be checked.
    UnreadableException fault = line == null || layout == Layout.DOCKER ? lines.fault() : null;
    if (fault != null && (second == null || !fault.code().equals("undecodable"))) {
      sink.skip(fault.toSkip(origin, lines.number()));
      Message broken = line == null ? null : last[line.isOfStderr() ? 1 : 0];
      if (broken != null) {
        broken.isOpen = false;
      }
    } else if (line == null) {
      append(
          start(lines.number(), false, Map.of()),
          new BytesRef(lines.bytes(), lines.from(), lines.to() - lines.from()));
    } else {
      Message message = messageOf(line, lines.number());
      message.isOpen = line.isPartial();
      append(message, line.message());
    }
  }

  private Message messageOf(ContainerLine line, long number) {
    int stream = line.isOfStderr() ? 1 : 0;
    Message earlier = streams.isOpenAt(number, line.isOfStderr()) ? last[stream] : null;
    if (earlier != null
        && earlier.isOpen
        && waitingBytes + line.message().length <= Events.MOST_BYTES) {
      return earlier;
    }
    Message next;
    if (earlier != null && earlier.isOpen) {
      earlier.isOpen = false;
      next = start(number, line.isOfStderr(), earlier.fields);
      moveCutCharacter(earlier, next);
    } else {
      next = start(number, line.isOfStderr(), line.fields());
    }
    last[stream] = next;
    return next;
  }

  private void moveCutCharacter(Message earlier, Message next) {
    var bytes = ByteBuffer.wrap(earlier.text.bytes(), 0, earlier.text.length());
    if (validator.advance(bytes, false)) {
      append(next, new BytesRef(bytes.array(), bytes.position(), bytes.remaining()));
      waitingBytes -= bytes.remaining();
      earlier.text.setLength(bytes.position());
    }
  }

  private Message start(long number, boolean isOfStderr, Map<String, String> fields) {
    var message = new Message(number, isOfStderr, fields);
    waiting.add(message);
    waitingBytes += BYTES_PER_MESSAGE;
    return message;
  }

  private void append(Message message, BytesRef part) {
    waitingBytes += part.length;
    memory.growTo(waitingBytes);
    message.text.append(part);
  }

  /** Gives the sink the waiting messages, up to the first that this line may still continue. */
  private void giveEnded(long number) throws IOException {
    while (!waiting.isEmpty()) {
      Message first = waiting.getFirst();
      if (first.isOpen && streams.isOpenAt(number, first.isOfStderr)) {
        return;
      }
      waiting.removeFirst();
      waitingBytes -= BYTES_PER_MESSAGE + first.text.length();
      give(first);
    }
    memory.endRecord();
  }

  private void give(Message message) throws IOException {
    byte[] text = message.text.bytes();
    int length = message.text.length();
    if (second != null && !validator.advance(ByteBuffer.wrap(text, 0, length), true)) {
      text = second.toUtf8(text, 0, length);
      length = text.length;
    }
    var bytes = ByteBuffer.wrap(text, 0, length);
    if (!validator.advance(bytes, true)) {
      sink.skip(
          Encoding.undecodable("The line", StandardCharsets.UTF_8)
              .withSample(text, 0, bytes.position(), length)
              .toSkip(origin, message.line));
    } else if (!json.give(text, length, message.fields, message.line)) {
      if (inner.parse(text, 0, length, innerFields) != LineParser.Fit.NONE) {
        message.fields.keySet().forEach(innerFields::remove);
        innerFields.giveTo(sink, text, 0, readers);
      }
      message.fields.forEach(
          (name, value) -> giveField(name, value.getBytes(StandardCharsets.UTF_8)));
      sink.line(origin, message.line, text, 0, length);
    }
  }

  private void giveField(String name, byte[] value) {
    if (value.length > 0) {
      sink.field(
          name,
          value,
          0,
          value.length,
          DocumentSink.NOT_IN_TEXT,
          readers.readerFor(name, value, 0, value.length));
    }
  }

  @Override
  public void close() {
    json.close();
    memory.close();
  }
}
