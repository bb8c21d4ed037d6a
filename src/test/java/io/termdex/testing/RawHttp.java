package io.termdex.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.Socket;

/** Sends what Java's HTTP client will not, such as a bare backslash or a foreign Host. */
public final class RawHttp {
  private RawHttp() {}

  /** Sends a request line and headers, with nothing after them, and returns the whole reply. */
  public static String send(Api api, String... lines) throws IOException {
    return sendExactly(api, String.join("\r\n", lines) + "\r\n\r\n");
  }

  /** Sends a request that need not be whole, and returns the whole reply. */
  public static String sendExactly(Api api, String request) throws IOException {
    try (var socket = new Socket(api.base().getHost(), api.base().getPort())) {
      socket.setSoTimeout(60_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      socket.shutdownOutput();
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
