package io.termdex.table;

import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.startup.Tomcat;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.HadoopCatalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;

/** Iceberg's own REST catalog on 127.0.0.1, behind a gate that trades a credential for a token. */
final class IcebergRestServer implements AutoCloseable {
  static final String SECRET = "s3cr3t-0f-the-lake";
  static final String CREDENTIAL = "termdex:" + SECRET;

  /** Each request's method and path. */
  final List<String> requests = new CopyOnWriteArrayList<>();

  final Map<String, String> headers = new ConcurrentHashMap<>();
  volatile String token = UUID.randomUUID().toString();

  /** The settings that it imposes on its clients, as JSON. */
  volatile String overrides = "{}";

  /** Whether it fails with a reply that repeats the request, as some proxies do. */
  volatile boolean echoes;

  private final HadoopCatalog catalog;
  private final Tomcat tomcat = new Tomcat();

  IcebergRestServer(Path warehouse, Path scratch) throws LifecycleException {
    catalog = new HadoopCatalog(new Configuration(), "file:" + warehouse);
    tomcat.setSilent(true);
    tomcat.setBaseDir(scratch.toString());
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    var context = tomcat.addContext("", null);
    Tomcat.addServlet(context, "catalog", new Gate());
    context.addServletMapping("/*", "catalog");
    tomcat.start();
  }

  String uri() {
    return "http://127.0.0.1:" + tomcat.getConnector().getLocalPort();
  }

  IcebergTable create(String... names) {
    return new IcebergTable(catalog.createTable(TableIdentifier.of(names), IcebergTable.PEOPLE));
  }

  @Override
  public void close() throws LifecycleException, IOException {
    tomcat.stop();
    tomcat.destroy();
    catalog.close();
  }

  private final class Gate extends RESTCatalogServlet {
    Gate() {
      super(new RESTCatalogAdapter(catalog));
    }

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response)
        throws ServletException, IOException {
      String path = request.getRequestURI();
      requests.add(request.getMethod() + " " + path);
      Collections.list(request.getHeaderNames())
          .forEach(name -> headers.put(name.toLowerCase(Locale.ROOT), request.getHeader(name)));
      String secret = request.getParameter("client_secret");
      if (echoes) {
        reply(response, 500, "Failed: " + secret + " " + request.getHeader("Authorization"));
      } else if (path.endsWith("/oauth/tokens")) {
        if (SECRET.equals(secret)) {
          reply(response, 200, "{\"access_token\":\"" + token + "\",\"token_type\":\"bearer\"}");
        } else {
          reply(response, 401, "{\"error\":\"invalid_client\"}");
        }
      } else if (!("Bearer " + token).equals(request.getHeader("Authorization"))) {
        reply(response, 401, "");
      } else if (path.endsWith("/config")) {
        reply(response, 200, "{\"defaults\":{},\"overrides\":" + overrides + "}");
      } else {
        super.service(request, response);
      }
    }

    private static void reply(HttpServletResponse response, int status, String body)
        throws IOException {
      response.setStatus(status);
      response.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
    }
  }
}
