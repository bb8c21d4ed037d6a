package io.termdex.query;

import static io.termdex.testing.Api.encode;

import io.termdex.testing.Api;
import io.termdex.testing.Reply;
import io.termdex.testing.SharedService;
import io.termdex.testing.Upload;
import java.util.List;

/** An index of records, and the ids that its filters and queries select. */
public record Records(String index) {
  private static final Api API = SharedService.api();

  /** Takes JSON objects in which ' stands for ". */
  public static Records of(String... records) {
    return of(List.of(records));
  }

  public static Records of(List<String> records) {
    return new Records(SharedService.newIndex()).add(records);
  }

  public Records add(List<String> records) {
    API.add(index, Upload.of("records.jsonl", String.join("\n", records).replace('\'', '"')));
    return this;
  }

  public Reply list(String filter) {
    return API.get("/documents?limit=10000&index=" + index + "&filter=" + encode(filter));
  }

  public List<String> ids(String filter) {
    return Pages.values(List.of(list(filter).json()), "documents", "id");
  }

  public List<String> allIds() {
    return Pages.values(Pages.all(API, "/documents?limit=10000&index=" + index), "documents", "id");
  }

  public Reply search(String query, String options) {
    return API.get(
        "/search?limit=1000&snippets=false&index=" + index + "&q=" + encode(query) + options);
  }

  public List<String> hits(String query, String options) {
    return Pages.values(List.of(search(query, options).json()), "hits", "document");
  }

  public Reply delete(String filter, String options) {
    return API.delete(
        "/documents?wait=true&index=" + index + "&filter=" + encode(filter) + options);
  }

  public int wouldDelete(String filter, String options) {
    return delete(filter, options + "&dryRun=true").json().required("documentCount").asInt();
  }
}
