package io.termdex.web.security;

import io.termdex.api.SelectionParameters;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.http.HttpHeaders;
import org.springframework.web.cors.CorsConfiguration;

/**
 * The other sites whose pages may call the service from a browser.
 *
 * @param origins Sites whose pages may call the service, such as https://search.example.com.
 */
@ConfigurationProperties("termdex.cors")
record CorsOrigins(@DefaultValue List<String> origins) {
  /** As a browser writes it, which is without the scheme's default port. */
  private static final Pattern ORIGIN =
      Pattern.compile(
          "(?!http://.*:80$|https://.*:443$)[a-z][a-z0-9+.-]*://([\\w.-]+|\\[[0-9a-f:]+])(:\\d{1,5})?",
          Pattern.CASE_INSENSITIVE);

  CorsOrigins {
    for (String origin : origins) {
      if (!ORIGIN.matcher(origin).matches()) {
        throw new IllegalArgumentException(
            ("'%s' in termdex.cors.origins is not an origin. Name each site as in https://example.com"
                    + " or http://localhost:3000, with no wildcard, default port, path or final slash.")
                .formatted(origin));
      }
    }
  }

  boolean lists(@Nullable String origin) {
    return origins.stream().anyMatch(listed -> listed.equalsIgnoreCase(origin));
  }

  /** What a listed site may send and read. Its key, if keys are set, decides what it may do. */
  CorsConfiguration rules() {
    var rules = new CorsConfiguration();
    rules.setAllowedOrigins(origins);
    rules.addAllowedMethod(CorsConfiguration.ALL);
    rules.addAllowedHeader(CorsConfiguration.ALL);
    rules.setExposedHeaders(
        List.of(
            HttpHeaders.LOCATION,
            HttpHeaders.RETRY_AFTER,
            HttpHeaders.CONTENT_DISPOSITION,
            SelectionParameters.LEFT_OUT_HEADER));
    rules.setMaxAge(Duration.ofMinutes(10));
    return rules;
  }
}
