package io.termdex.web.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.termdex.RefusedException;
import io.termdex.input.Incoming;
import io.termdex.input.UploadedFile;
import io.termdex.web.limit.RequestMemory;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.apache.tomcat.util.http.fileupload.FileItemHeaders;
import org.apache.tomcat.util.http.fileupload.FileItemIterator;
import org.apache.tomcat.util.http.fileupload.FileItemStream;
import org.apache.tomcat.util.http.fileupload.FileUpload;
import org.apache.tomcat.util.http.fileupload.ParameterParser;
import org.apache.tomcat.util.http.fileupload.servlet.ServletRequestContext;
import org.jspecify.annotations.Nullable;

/** The files of an upload, read one after another as they come off the wire. */
public final class MultipartBody implements Incoming<UploadedFile> {
  private static final int PART_HEADER_BYTES = 16 * 1024;
  private static final char UNDECODED = '\uFFFD';

  private final HttpServletRequest request;
  private final RequestLimits limits;
  private final RequestMemory.Share memory;
  private @Nullable FileItemIterator parts;
  private int count;

  public MultipartBody(
      HttpServletRequest request, RequestLimits limits, RequestMemory.Share memory) {
    this.request = request;
    this.limits = limits;
    this.memory = memory;
  }

  @Override
  public @Nullable UploadedFile next() throws IOException {
    if (parts == null) {
      // The body is opened only now, so that a request that is refused for its options is not read.
      parts = openParts();
    }
    if (!parts.hasNext()) {
      return null;
    }
    limits.checkFileCount(++count);
    FileItemStream part = parts.next();
    String name = fileName(part);
    memory.addName(name);
    return new UploadedFile(name, part.openStream());
  }

  private FileItemIterator openParts() throws IOException {
    InputStream body = BoundedBody.of(request, limits.uploadSize(), "termdex.limits.upload-size");
    var context =
        new ServletRequestContext(request) {
          @Override
          public InputStream getInputStream() {
            return body;
          }
        };
    return new Parser().getItemIterator(context);
  }

  private static String fileName(FileItemStream part) {
    if (!part.getFieldName().equals("files")) {
      throw RefusedException.invalid(
          "unknown_part",
          "The upload has a part named '%s'. Name each one 'files', as in curl -F files=@a.txt, and put options in the URL."
              .formatted(part.getFieldName()));
    }
    var parameters = new ParameterParser();
    parameters.setLowerCaseNames(true);
    // Not part.getName(), which trims the name.
    String name =
        parameters.parse(part.getHeaders().getHeader("Content-Disposition"), ';').get("filename");
    if (name == null || name.isBlank()) {
      throw RefusedException.invalid(
          "missing_file_name",
          "A part named 'files' has no file name. Choose a file for it; with curl, mind the @ in -F files=@a.txt.");
    }
    if (name.indexOf(UNDECODED) >= 0) {
      // Two such names could turn into one, and the second file would replace the first.
      throw RefusedException.invalid(
          "invalid_file_name",
          "The file name '%s' is not UTF-8. Rename the file, or send it in a zip with charset=."
              .formatted(name));
    }
    // Browsers and curl percent-encode these three; other clients put a backslash before a quote.
    return name.replace("%22", "\"")
        .replace("%0D", "\r")
        .replace("%0A", "\n")
        .replace("\\\"", "\"");
  }

  private static final class Parser extends FileUpload {
    Parser() {
      setHeaderEncoding(UTF_8.name());
      setPartHeaderSizeMax(PART_HEADER_BYTES);
    }

    /**
     * Gives a nameless part the empty name, so that it is refused. Tomcat would silently skip it.
     */
    @Override
    public String getFieldName(FileItemHeaders headers) {
      return Objects.requireNonNullElse(super.getFieldName(headers), "");
    }
  }
}
