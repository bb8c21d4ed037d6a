package io.termdex.web.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import io.termdex.testing.Api;
import io.termdex.testing.SharedService;
import io.termdex.web.Route;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OpenApiTest {
  private final JsonNode description = SharedService.api().get("/v3/api-docs").json();
  private final JsonNode paths = description.path("paths");

  @Test
  void everyRouteHasASummaryAnExampleAndItsErrors() {
    assertThat(Route.allIn(SharedService.context()))
        .isNotEmpty()
        .allSatisfy(
            route -> {
              JsonNode operation =
                  paths.path(route.pattern()).path(route.method().toLowerCase(Locale.ROOT));
              assertThat(operation.path("summary").asString()).isNotBlank();
              assertThat(operation.toString()).contains("\"example", "application/problem+json");
            });
  }

  @Test
  void theSchemasSayWhatMayBeNull() {
    JsonNode job = description.at("/components/schemas/JobView");

    assertThat(job.path("required").toString()).contains("state").doesNotContain("result");
    assertThat(job.at("/properties/result/nullable").asBoolean()).isTrue();
    assertThat(job.at("/properties/finishedAt/nullable").asBoolean()).isTrue();
  }

  @Test
  void aChoicesDefaultIsOneOfItsValues() {
    assertThat(paths.findParents("enum"))
        .filteredOn(choice -> choice.has("default"))
        .isNotEmpty()
        .allSatisfy(choice -> assertThat(choice.path("enum")).contains(choice.path("default")));
  }

  @Test
  void onlyAPageHasAHighestLimit() {
    assertThat(paths.at("/~1search/get/parameters").findValuesAsString("maximum"))
        .containsExactly("10000");
    assertThat(paths.at("/~1rows/get/parameters").findValues("maximum")).isEmpty();
  }

  @Test
  void positionsAreDescribedAsNumbers() {
    assertThat(
            description
                .at("/components/schemas/Posting/properties/positions/items/type")
                .asString())
        .isEqualTo("integer");
  }

  @Test
  void eachRouteHasOneTypeOfBodySinceGeneratedClientsSendOnlyOne() {
    assertThat(paths.findValues("requestBody"))
        .allSatisfy(body -> assertThat(body.path("content")).hasSize(1));
    assertThat(paths.at("/~1documents/post/requestBody/content").propertyNames())
        .containsExactly("multipart/form-data");
  }

  @Test
  void theFirstJsonExampleWorksAsItStands() {
    JsonNode examples =
        paths.at("/~1documents~1json/post/requestBody/content/application~1json/examples");
    Api api = SharedService.api();
    String index = SharedService.newIndex();

    api.succeeded(
        api.post("/documents/json?index=" + index, examples.iterator().next().path("value")));

    assertThat(api.counts(index, "MapReduce")).containsOnlyKeys("a");
  }

  @Test
  void everyRouteIsInAListedSection() {
    assertThat(description.path("tags").findValues("name"))
        .containsAll(paths.findValues("tags").stream().map(tags -> tags.path(0)).toList());
  }
}
