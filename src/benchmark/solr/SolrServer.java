import org.apache.solr.embedded.JettyConfig;
import org.apache.solr.embedded.JettySolrRunner;

/** Takes Solr's home folder and a port. It is launched from source, on Solr's own class path. */
final class SolrServer {
  public static void main(String[] arguments) throws Exception {
    JettyConfig config =
        JettyConfig.builder()
            .setContext("/solr")
            .setPort(Integer.parseInt(arguments[1]))
            .useOnlyHttp1(true)
            .build();
    new JettySolrRunner(arguments[0], config).start();
  }
}
