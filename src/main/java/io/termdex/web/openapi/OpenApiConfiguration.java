package io.termdex.web.openapi;

import io.swagger.v3.core.converter.ModelConverters;
import io.swagger.v3.oas.models.Components;
import io.swagger.v3.oas.models.OpenAPI;
import io.swagger.v3.oas.models.Operation;
import io.swagger.v3.oas.models.info.Info;
import io.swagger.v3.oas.models.media.Content;
import io.swagger.v3.oas.models.media.MediaType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.Parameter;
import io.swagger.v3.oas.models.responses.ApiResponse;
import io.swagger.v3.oas.models.security.SecurityRequirement;
import io.swagger.v3.oas.models.security.SecurityScheme;
import io.swagger.v3.oas.models.servers.Server;
import io.swagger.v3.oas.models.tags.Tag;
import io.termdex.api.PageLimit;
import io.termdex.job.IndexingService;
import io.termdex.web.problem.Problem;
import io.termdex.web.request.ReadingPosts;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.springdoc.core.customizers.OpenApiCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.config.annotation.ResourceHandlerRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;

/** Swagger UI, and the parts of the OpenAPI description that routes share. */
@Configuration(proxyBeanMethods = false)
class OpenApiConfiguration implements WebMvcConfigurer {
  private static final String KEY = "apiKey";

  private static final String INTRODUCTION =
      """
      Builds inverted indexes with Hadoop MapReduce, and serves exact postings.

      1. Open **POST /documents**, choose some files, and press *Execute*.
      2. Open **GET /terms/{word}**, and look up a word from them.

      If the service has API keys, press *Authorize* first.
      """;

  private static final List<String> SECTIONS =
      List.of("Documents", "Terms", "Search", "Fields", "Export", "Jobs", "Indexes", "Mirrors");

  private static final Map<String, String> SHARED_PARAMETERS =
      Map.of(
          "index", "The index's name",
          "limit", "The most entries in this page, up to 10,000",
          "cursor", "The `next` of the page before",
          "wait",
              "Answer 200 when the job has ended, or 202 after 60 seconds or if too many are waiting");

  @Override
  public void addResourceHandlers(ResourceHandlerRegistry registry) {
    registry
        .addResourceHandler("/swagger-ui/index.css", "/swagger-ui/swagger-initializer.js")
        .addResourceLocations("classpath:/static/");
  }

  @Bean
  OpenAPI openApi() {
    return new OpenAPI()
        .info(new Info().title("Termdex").version("3").description(INTRODUCTION))
        // Relative, so that Swagger UI also works behind a proxy that ends TLS.
        .addServersItem(new Server().url("/"))
        .addSecurityItem(new SecurityRequirement().addList(KEY))
        .components(
            new Components()
                .addSecuritySchemes(
                    KEY,
                    new SecurityScheme()
                        .type(SecurityScheme.Type.HTTP)
                        .scheme("bearer")
                        .description("One of `termdex.api-keys.read` or `.write`, if any is set")));
  }

  @Bean
  OpenApiCustomizer sharedParts(IndexingService indexing) {
    return api -> {
      api.setTags(SECTIONS.stream().map(name -> new Tag().name(name)).toList());
      ModelConverters.getInstance().read(Problem.class).forEach(api.getComponents()::addSchemas);
      // The route also takes JSON, but a generated client would then send its files as JSON.
      Objects.requireNonNull(api.getPaths().get("/documents"))
          .getPost()
          .getRequestBody()
          .getContent()
          .remove("application/json");
      api.getPaths().values().stream()
          .flatMap(path -> path.readOperations().stream())
          .forEach(OpenApiConfiguration::addSharedParts);
      if (indexing.isReadOnly()) {
        leaveOutWrites(api);
      }
    };
  }

  private static void leaveOutWrites(OpenAPI api) {
    api.getInfo()
        .setDescription("A read-only replica. Add documents through the service that writes.");
    api.getPaths()
        .forEach(
            (path, item) -> {
              item.setPut(null);
              item.setDelete(null);
              if (!ReadingPosts.PATHS.contains(path)) {
                item.setPost(null);
              }
            });
    api.getPaths().values().removeIf(item -> item.readOperations().isEmpty());
  }

  private static void addSharedParts(Operation operation) {
    var problem = new MediaType().schema(new Schema<>().$ref("Problem"));
    operation
        .getResponses()
        .addApiResponse(
            "default",
            new ApiResponse()
                .description(
                    "An error. After a 429 or a 503, wait as `Retry-After` says and try again")
                .content(new Content().addMediaType("application/problem+json", problem)));
    for (Parameter parameter :
        Objects.requireNonNullElse(operation.getParameters(), List.<Parameter>of())) {
      if (parameter.getDescription() == null) {
        parameter.setDescription(SHARED_PARAMETERS.get(parameter.getName()));
      }
      Schema<?> schema = parameter.getSchema();
      if (schema instanceof StringSchema text && text.getEnum() != null) {
        text.setEnum(text.getEnum().stream().map(name -> name.toLowerCase(Locale.ROOT)).toList());
        if (text.getDefault() != null) {
          text.setDefault(text.getDefault().toLowerCase(Locale.ROOT));
        }
      }
      if (parameter.getName().equals("limit")) {
        // A route that has no pages, such as /rows, takes a limit of any size.
        boolean hasPages =
            operation.getParameters().stream().anyMatch(other -> other.getName().equals("cursor"));
        schema
            .minimum(BigDecimal.ONE)
            .setMaximum(hasPages ? BigDecimal.valueOf(PageLimit.MOST) : null);
      }
      if (parameter.getName().equals("wait")) {
        parameter.setExample(true); // Swagger UI fills the example in.
      }
    }
  }
}
