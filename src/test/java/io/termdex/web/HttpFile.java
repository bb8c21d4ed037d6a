package io.termdex.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sends the requests of a {@code .http} file, as an editor's HTTP client would. */
final class HttpFile {
  /** A request, the status that its comment announces (0 for any success), and its reply. */
  record Exchange(String method, String target, int announcedStatus, Reply reply) {}

  private static final Pattern DEFINITION = Pattern.compile("(?m)^@(\\w+) = (.*)$");
  private static final Pattern REFERENCE =
      Pattern.compile("\\{\\{(\\w+)(?:\\.response\\.body\\.\\$\\.(\\w+))?}}");
  private static final Pattern NAME = Pattern.compile("(?m)^# @name (\\w+)$");
  private static final Pattern STATUS = Pattern.compile("(?m)^# Answers (\\d+)");
  private static final Pattern REQUEST =
      Pattern.compile("(?m)^(GET|PUT|POST|DELETE) (.+)\n((?:.+\n)*)([\\s\\S]*)");

  private final Path file;
  private final Map<String, String> variables;
  private final Map<String, Reply> namedReplies = new HashMap<>();

  /** The given variables take the place of the file's own. */
  HttpFile(Path file, Map<String, String> variables) {
    this.file = file;
    this.variables = new HashMap<>(variables);
    this.variables.put("host", "");
  }

  List<Exchange> send(Api api) throws IOException {
    String text = String.join("\n", Files.readAllLines(file)) + "\n";
    DEFINITION
        .matcher(text)
        .results()
        .forEach(it -> variables.putIfAbsent(it.group(1), it.group(2)));
    List<String> blocks = List.of(text.split("(?m)^###.*\n", -1));
    assertThat(blocks.get(0)).as("what precedes the first ###").doesNotContainPattern(REQUEST);
    List<Exchange> exchanges = new ArrayList<>();
    for (String block : blocks.subList(1, blocks.size())) {
      exchanges.add(
          send(api, REFERENCE.matcher(block).replaceAll(it -> value(it.group(1), it.group(2)))));
    }
    return exchanges;
  }

  private Exchange send(Api api, String block) throws IOException {
    Matcher request = REQUEST.matcher(block);
    assertThat(request.find()).as("a request in %s", block).isTrue();
    for (String header : request.group(3).lines().toList()) {
      String[] nameAndValue = header.split(": ", 2);
      api = api.withHeader(nameAndValue[0], nameAndValue[1]);
    }
    // Editors encode what a URL cannot hold.
    String target =
        Pattern.compile("[^!#-;=?-Z_a-z~]+")
            .matcher(request.group(2))
            .replaceAll(it -> Api.encode(it.group()));
    Reply reply =
        api.send(request.group(1), target, BodyPublishers.ofByteArray(body(request.group(4))));
    NAME.matcher(block).results().forEach(name -> namedReplies.put(name.group(1), reply));
    Matcher status = STATUS.matcher(block);
    return new Exchange(
        request.group(1), target, status.find() ? Integer.parseInt(status.group(1)) : 0, reply);
  }

  private String value(String name, String field) {
    return Matcher.quoteReplacement(
        field == null ? variables.get(name) : namedReplies.get(name).json().path(field).asString());
  }

  private byte[] body(String text) throws IOException {
    var body = new ByteArrayOutputStream();
    for (String line : text.strip().lines().toList()) {
      body.write(
          line.startsWith("< ")
              ? Files.readAllBytes(file.resolveSibling(line.substring(2)))
              : line.getBytes(UTF_8));
      body.write("\r\n".getBytes(UTF_8));
    }
    return body.toByteArray();
  }
}
