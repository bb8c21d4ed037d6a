package io.termdex.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.UncheckedIOException;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A file to upload, under the name that becomes its id. */
public record Upload(String name, BodyPublisher content) {
  private static final String BOUNDARY = "termdex-test-7f3c9a1e5b2d";

  public static final String CONTENT_TYPE = "multipart/form-data; boundary=" + BOUNDARY;

  public static Upload of(String name, String text) {
    return of(name, text.getBytes(UTF_8));
  }

  public static Upload of(String name, byte[] bytes) {
    return new Upload(name, BodyPublishers.ofByteArray(bytes));
  }

  /** Streams a file of any size. */
  public static Upload of(String name, Path file) {
    try {
      return new Upload(name, BodyPublishers.ofFile(file));
    } catch (FileNotFoundException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A multipart body as browsers and curl write it, with each file in a part of the given name. */
  public static BodyPublisher body(String partName, List<Upload> files) {
    List<BodyPublisher> pieces = new ArrayList<>();
    for (Upload file : files) {
      String name = file.name().replace("\"", "%22").replace("\r", "%0D").replace("\n", "%0A");
      pieces.add(
          BodyPublishers.ofString(
              "--%s\r\nContent-Disposition: form-data; name=\"%s\"; filename=\"%s\"\r\n\r\n"
                  .formatted(BOUNDARY, partName, name)));
      pieces.add(file.content());
      pieces.add(BodyPublishers.ofString("\r\n"));
    }
    pieces.add(BodyPublishers.ofString("--" + BOUNDARY + "--\r\n"));
    return BodyPublishers.concat(pieces.toArray(BodyPublisher[]::new));
  }
}
