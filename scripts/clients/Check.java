import java.io.File;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.DocumentsApi;
import org.openapitools.client.api.DocumentsApi.APIAddDocumentsRequest;
import org.openapitools.client.api.DocumentsApi.APIAddJsonRequest;
import org.openapitools.client.api.JobsApi;
import org.openapitools.client.api.SearchApi;
import org.openapitools.client.api.SearchApi.APISearchRequest;
import org.openapitools.client.api.TermsApi;
import org.openapitools.client.api.TermsApi.APILookUpRequest;
import org.openapitools.client.model.JobView;
import org.openapitools.client.model.PathsOrDocuments;

/** Uses the generated Java client. scripts/check-clients runs it. */
class Check {
  private static final String INDEX = "java";

  public static void main(String[] args) throws Exception {
    String key = args[1];
    List<File> files = List.of(new File(args[2]));
    String path = args[3];
    var client = new ApiClient();
    client.updateBaseUri(args[0]);
    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + key));
    var documents = new DocumentsApi(client);

    var upload = APIAddDocumentsRequest.newBuilder().files(files).index(INDEX).waitForJob(true);
    JobView job = documents.addDocuments(upload.build());
    expect("succeeded", job.getState().getValue());

    var paths = new PathsOrDocuments().paths(List.of(path));
    job = documents.addJson(APIAddJsonRequest.newBuilder().pathsOrDocuments(paths).index(INDEX).build());
    while (List.of("queued", "running").contains(job.getState().getValue())) {
      Thread.sleep(100);
      job = new JobsApi(client).getJob(job.getId());
    }
    expect("succeeded", job.getState().getValue());

    var lookup = APILookUpRequest.newBuilder().word("MapReduce").index(List.of(INDEX));
    var postings = new TermsApi(client).lookUp(lookup.build()).getPostings();
    expect(
        List.of("uploaded.txt", "file:" + path),
        postings.stream().map(posting -> posting.getDocument()).toList());

    var search = APISearchRequest.newBuilder().q("MapReduce AND simple").index(List.of(INDEX));
    var hits = new SearchApi(client).search(search.build()).getHits();
    expect(List.of("uploaded.txt"), hits.stream().map(hit -> hit.getDocument()).toList());
  }

  private static void expect(Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new AssertionError("Expected " + expected + ", but got " + actual);
    }
  }
}
