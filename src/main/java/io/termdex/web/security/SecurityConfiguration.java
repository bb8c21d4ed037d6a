package io.termdex.web.security;

import static org.springframework.http.HttpMethod.GET;
import static org.springframework.http.HttpMethod.HEAD;
import static org.springframework.http.HttpMethod.POST;

import io.termdex.web.problem.Problem;
import io.termdex.web.request.ReadingPosts;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.springframework.boot.actuate.autoconfigure.web.server.ManagementPortType;
import org.springframework.boot.security.autoconfigure.actuate.web.servlet.EndpointRequest;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.security.config.Customizer;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;
import org.springframework.security.config.observation.SecurityObservationSettings;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.ExceptionTranslationFilter;
import org.springframework.security.web.firewall.HttpFirewall;
import org.springframework.security.web.firewall.RequestRejectedHandler;
import org.springframework.security.web.firewall.StrictHttpFirewall;
import org.springframework.web.filter.CorsFilter;

/** Who may call what: holders of keys, or, where no key is set, programs on this machine. */
@Configuration(proxyBeanMethods = false)
class SecurityConfiguration {
  private static final String[] OPEN_PATHS = {
    "/",
    "/index.html",
    "/page/**",
    "/webjars/**",
    "/swagger-ui.html",
    "/swagger-ui/*",
    "/v3/api-docs*",
    "/v3/api-docs/*",
    "/actuator/health/**"
  };

  /** Nothing inline and nothing from elsewhere. Swagger UI's icons are data URLs. */
  private static final String CONTENT_SECURITY_POLICY =
      "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none';"
          + " form-action 'none'; frame-ancestors 'none'";

  @Bean
  SecurityFilterChain filterChain(
      HttpSecurity http, ApiKeys keys, CorsOrigins origins, Environment environment) {
    // There are no sessions, cookies or logins, and each filter costs every lookup some time.
    http.csrf(AbstractHttpConfigurer::disable)
        .logout(AbstractHttpConfigurer::disable)
        .anonymous(AbstractHttpConfigurer::disable)
        .servletApi(AbstractHttpConfigurer::disable)
        .requestCache(AbstractHttpConfigurer::disable)
        .securityContext(AbstractHttpConfigurer::disable)
        .sessionManagement(AbstractHttpConfigurer::disable)
        .headers(
            headers ->
                headers
                    .defaultsDisabled()
                    .contentTypeOptions(Customizer.withDefaults())
                    .contentSecurityPolicy(
                        policy -> policy.policyDirectives(CONTENT_SECURITY_POLICY)));
    http.addFilterAt(new CrossOriginFilter(origins), CorsFilter.class);
    if (keys.isEmpty()) {
      KeylessStartCheck.requireLoopback(environment);
      http.addFilterBefore(new LocalOnlyFilter(origins), CorsFilter.class);
    } else {
      requireKeys(http, keys, ManagementPortType.get(environment));
    }
    return http.build();
  }

  private static void requireKeys(HttpSecurity http, ApiKeys keys, ManagementPortType management) {
    http.addFilterBefore(new ApiKeyFilter(keys), ExceptionTranslationFilter.class)
        .authorizeHttpRequests(
            requests -> {
              requests.requestMatchers(OPEN_PATHS).permitAll();
              if (management == ManagementPortType.DIFFERENT) {
                // These match on the management port alone.
                requests.requestMatchers(EndpointRequest.toAnyEndpoint()).permitAll();
              }
              requests.requestMatchers(GET, "/**").hasAuthority(ApiKeyFilter.READ);
              requests.requestMatchers(HEAD, "/**").hasAuthority(ApiKeyFilter.READ);
              requests
                  .requestMatchers(POST, ReadingPosts.PATHS.toArray(String[]::new))
                  .hasAuthority(ApiKeyFilter.READ);
              requests.anyRequest().hasAuthority(ApiKeyFilter.WRITE);
            })
        .exceptionHandling(
            refusals ->
                refusals
                    .authenticationEntryPoint((request, response, cause) -> askForKey(response))
                    .accessDeniedHandler((request, response, cause) -> askForWriteKey(response)));
  }

  private static void askForKey(HttpServletResponse response) throws IOException {
    response.setHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
    Problem.of(
            HttpStatus.UNAUTHORIZED,
            "key_required",
            "The API key is missing or unknown. Send one as 'Authorization: Bearer KEY'.")
        .send(response);
  }

  private static void askForWriteKey(HttpServletResponse response) throws IOException {
    Problem.of(
            HttpStatus.FORBIDDEN,
            "write_key_required",
            "This key may only read. Send one of termdex.api-keys.write.")
        .send(response);
  }

  /**
   * Lets any word through in {@code /terms/{word}}. The rules above and the controllers match the
   * same undecoded path, so an encoded character cannot make them disagree.
   */
  @Bean
  HttpFirewall firewall() {
    var firewall = new StrictHttpFirewall();
    firewall.getEncodedUrlBlocklist().clear();
    firewall.getDecodedUrlBlocklist().clear();
    firewall.setAllowedParameterNames(name -> true);
    return firewall;
  }

  @Bean
  RequestRejectedHandler firewallRefusals() {
    return (request, response, rejection) ->
        response.sendError(HttpStatus.BAD_REQUEST.value(), rejection.getMessage());
  }

  @Bean
  SecurityObservationSettings noSecurityObservations() {
    return SecurityObservationSettings.noObservations();
  }
}
