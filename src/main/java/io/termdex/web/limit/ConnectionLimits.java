package io.termdex.web.limit;

import io.termdex.memory.MemoryBudget;
import org.apache.coyote.http11.Http11NioProtocol;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextConfiguration;
import org.springframework.boot.actuate.autoconfigure.web.ManagementContextType;
import org.springframework.boot.tomcat.TomcatWebServerFactory;
import org.springframework.boot.web.server.WebServerFactoryCustomizer;

/**
 * Bounds the connections of a port. The component scan finds this class for the API's port, and a
 * file in {@code META-INF/spring} names it for a separate management port.
 */
@ManagementContextConfiguration(value = ManagementContextType.CHILD, proxyBeanMethods = false)
public class ConnectionLimits implements WebServerFactoryCustomizer<TomcatWebServerFactory> {
  /** Tomcat's buffers for a connection in the middle of a request, 64 KiB of headers included. */
  private static final long CONNECTION_BYTES = 128 * 1024;

  /** Linux would let the buffer of a client that does not read grow to 4 MiB. */
  private static final int SEND_BUFFER_BYTES = 256 * 1024;

  /** Tomcat takes a protocol by the name of its class. */
  public static final class PacedProtocol extends Http11NioProtocol {
    public PacedProtocol() {
      super(new PacedEndpoint());
    }
  }

  /**
   * Returns the configured limit, lowered if the connections would take more than their share of
   * the heap.
   */
  public static int mostConnections(int configured) {
    long fitting = MemoryBudget.connectionsBytes() / CONNECTION_BYTES;
    return (int) Math.min(fitting, configured > 0 ? configured : 1_000_000);
  }

  @Override
  public void customize(TomcatWebServerFactory factory) {
    factory.setProtocol(PacedProtocol.class.getName());
    factory.addConnectorCustomizers(
        connector -> {
          var protocol = (PacedProtocol) connector.getProtocolHandler();
          protocol.setMaxConnections(mostConnections(protocol.getMaxConnections()));
          connector.setProperty("socket.txBufSize", Integer.toString(SEND_BUFFER_BYTES));
        });
  }
}
