package io.termdex.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What the service answered. */
public final class Reply {
  private final HttpResponse<byte[]> response;

  Reply(HttpResponse<byte[]> response) {
    this.response = response;
  }

  public int status() {
    return response.statusCode();
  }

  /** A header's first value, or null. */
  public String header(String name) {
    return response.headers().firstValue(name).orElse(null);
  }

  public byte[] bytes() {
    return response.body();
  }

  public String text() {
    return new String(bytes(), UTF_8);
  }

  /** The body of a reply that must be a success. */
  @CanIgnoreReturnValue
  public JsonNode json() {
    assertThat(status()).as("%s", this).isBetween(200, 299);
    return JsonMapper.shared().readTree(bytes());
  }

  @CanIgnoreReturnValue
  public Reply expect(int status) {
    assertThat(status()).as("%s", this).isEqualTo(status);
    return this;
  }

  /** Asserts that this is the given problem, and returns its {@code detail}. */
  @CanIgnoreReturnValue
  public String problem(int status, String code) {
    expect(status);
    assertThat(header("Content-Type")).as("%s", this).startsWith("application/problem+json");
    JsonNode problem = JsonMapper.shared().readTree(bytes());
    assertThat(problem.path("code").asString()).as("%s", this).isEqualTo(code);
    return problem.path("detail").asString();
  }

  @Override
  public String toString() {
    return "%s %s: %d %s"
        .formatted(response.request().method(), response.request().uri(), status(), text());
  }
}
