package io.termdex.web;

import static org.springframework.http.MediaType.APPLICATION_JSON_VALUE;
import static org.springframework.http.MediaType.TEXT_PLAIN_VALUE;

import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Content;
import io.swagger.v3.oas.annotations.media.ExampleObject;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.responses.ApiResponse;
import io.swagger.v3.oas.annotations.tags.Tag;
import io.termdex.api.IndexParameter;
import io.termdex.api.PageLimit;
import io.termdex.api.SelectionParameters;
import io.termdex.query.DocumentListing;
import io.termdex.query.DocumentListing.DocumentPage;
import io.termdex.query.DocumentTerms;
import io.termdex.query.view.Selection;
import io.termdex.source.fs.SelectedNames;
import io.termdex.web.limit.Admission;
import io.termdex.web.limit.RequestMemory;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The documents that an index holds. */
@RestController
@Tag(name = "Documents")
class DocumentListingController {
  private final DocumentListing documents;
  private final DocumentTerms terms;
  private final SelectedNames names;
  private final Admission admission;

  DocumentListingController(
      DocumentListing documents, DocumentTerms terms, SelectedNames names, Admission admission) {
    this.documents = documents;
    this.terms = terms;
    this.names = names;
    this.admission = admission;
  }

  @Operation(
      summary = "List documents",
      description = "In the order in which they were added, or by `sortBy`.")
  @ApiResponse(
      responseCode = "200",
      description = "One page of documents",
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = DocumentPage.class),
              examples =
                  @ExampleObject(
                      """
                      {"documents": [{"id": "app.log#L17", "source": "app.log", "tokenCount": 9}],
                       "next": null}""")))
  @GetMapping("/documents")
  DocumentPage listDocuments(
      @Parameter(description = "Fields to show with each entry") @RequestParam(required = false)
          @Nullable List<String> field,
      @Parameter(description = "Order the documents by this field; `-time` is descending")
          @RequestParam(required = false)
          @Nullable String sortBy,
      @ParameterObject SelectionParameters parameters)
      throws IOException {
    Selection selection = parameters.selection(names, PageLimit.DEFAULT).showing(field);
    RequestMemory.Share memory = admission.query(selection.limit());
    return memory.keep(documents.list(selection, sortBy));
  }

  @Operation(
      summary = "Read a document's text",
      description = "Streams the text that was indexed, as UTF-8: for a PDF, what was extracted.")
  @ApiResponse(
      responseCode = "200",
      description = "The text",
      content =
          @Content(
              mediaType = TEXT_PLAIN_VALUE,
              schema = @Schema(type = "string"),
              examples = @ExampleObject("MapReduce is simple")))
  @GetMapping("/documents/text")
  void readText(
      @Parameter(description = "The document's id", example = "0.txt") @RequestParam String id,
      @ParameterObject IndexParameter index,
      HttpServletResponse response)
      throws IOException {
    admission.download();
    response.setContentType("text/plain;charset=UTF-8");
    documents.writeText(index.choice(), names.of(List.of(id)), response.getOutputStream());
  }

  @Operation(
      summary = "List a document's terms",
      description = "In byte order, each with its count.")
  @ApiResponse(
      responseCode = "200",
      description = "One page of terms",
      content =
          @Content(
              mediaType = APPLICATION_JSON_VALUE,
              schema = @Schema(implementation = DocumentTerms.TermCounts.class),
              examples =
                  @ExampleObject(
"""
{"terms": [{"term": "is", "count": 1}, {"term": "mapreduce", "count": 1}], "next": null}""")))
  @GetMapping("/documents/terms")
  DocumentTerms.TermCounts listDocumentTerms(
      @Parameter(description = "The document's id", example = "0.txt") @RequestParam String id,
      @ParameterObject IndexParameter index,
      @RequestParam(defaultValue = "" + PageLimit.MOST) int limit,
      @RequestParam(required = false) @Nullable String cursor)
      throws IOException {
    RequestMemory.Share memory = admission.query(PageLimit.checked(limit));
    return memory.keep(
        terms.list(new Selection(index.choice(), limit, cursor), names.of(List.of(id))));
  }
}
