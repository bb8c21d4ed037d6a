package io.termdex.cluster;

import io.termdex.testing.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.hadoop.net.NetUtils;
import org.apache.lucene.util.IOUtils;

/** A loopback port that leads to a daemon, until a test cuts it as an outage would. */
final class Relay implements AutoCloseable {
  private final InetSocketAddress daemon;
  private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
  private final List<Socket> sockets = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private boolean cut;

  Relay(String daemonAddress) throws IOException {
    daemon = NetUtils.createSocketAddr(daemonAddress);
    threads.execute(this::accept);
  }

  /** An address at which nothing listens. */
  static String deadAddress() {
    return "127.0.0.1:" + Ports.next();
  }

  String address() {
    return "127.0.0.1:" + listener.getLocalPort();
  }

  synchronized void cut() {
    cut = true;
    IOUtils.closeWhileHandlingException(sockets);
  }

  synchronized void mend() {
    cut = false;
  }

  private void accept() {
    try {
      while (true) {
        connect(listener.accept());
      }
    } catch (IOException closed) {
      cut();
    }
  }

  private synchronized void connect(Socket client) throws IOException {
    if (cut) {
      client.close();
      return;
    }
    Socket server = new Socket(daemon.getAddress(), daemon.getPort());
    sockets.addAll(List.of(client, server));
    threads.execute(() -> copy(client, server));
    threads.execute(() -> copy(server, client));
  }

  private static void copy(Socket from, Socket to) {
    try (from;
        to) {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException closed) {
      // Either end may hang up.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.shutdown();
  }
}
