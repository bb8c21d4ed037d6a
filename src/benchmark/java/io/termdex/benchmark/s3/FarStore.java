package io.termdex.benchmark.s3;

import io.termdex.benchmark.measure.Spread;
import io.termdex.benchmark.sides.Termdex;
import io.termdex.testing.S3Relay;
import io.termdex.testing.TestMinio;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** An S3 server that each service reaches through a slow relay of its own. */
record FarStore(TestMinio minio, Duration delay, boolean listsRequests, Starter starter) {
  interface Starter {
    Termdex start(Map<String, String> settings, Path... readable) throws Exception;
  }

  URI newRoot() {
    return minio.newRoot();
  }

  FarService startWriter(URI root, Map<String, String> settings, Path... readable)
      throws Exception {
    Map<String, String> all = new HashMap<>(settings);
    all.put("termdex.storage-root", root.toString());
    return start(all, readable);
  }

  FarService startReplica(URI root) throws Exception {
    return start(Map.of("termdex.storage-root", root.toString(), "termdex.read-only", "true"));
  }

  FarService start(Map<String, String> settings, Path... readable) throws Exception {
    var relay = new S3Relay(minio.port());
    relay.delay(delay);
    Map<String, String> all = new HashMap<>(settings);
    for (String setting : TestMinio.settings(relay.port())) {
      String[] nameAndValue = setting.split("=", 2);
      all.put(nameAndValue[0], nameAndValue[1]);
    }
    try {
      return new FarService(starter.start(all, readable), relay);
    } catch (Exception e) {
      relay.close();
      throw e;
    }
  }

  void print(String what, List<? extends Traffic<?>> rounds) {
    System.out.printf(
        "%s: %s s, round trips %s, GET/HEAD %s, PUT/POST/LIST %s, DELETE %s, MB of replies %s%n",
        what,
        spread(rounds, Traffic::seconds),
        spread(rounds, round -> S3Relay.roundTrips(round.calls())),
        spread(rounds, round -> round.count(Traffic.Price.GET)),
        spread(rounds, round -> round.count(Traffic.Price.PUT)),
        spread(rounds, round -> round.count(Traffic.Price.DELETE)),
        spread(rounds, Traffic::megabytesRead));
    if (listsRequests) {
      rounds.get(rounds.size() - 1).printCalls();
    }
  }

  private static Spread spread(
      List<? extends Traffic<?>> rounds, ToDoubleFunction<Traffic<?>> measure) {
    return Spread.of(rounds.stream().mapToDouble(measure));
  }
}
