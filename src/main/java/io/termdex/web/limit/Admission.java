package io.termdex.web.limit;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.termdex.RefusedException;
import io.termdex.memory.MemoryBudget;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import org.springframework.boot.tomcat.autoconfigure.TomcatServerProperties;
import org.springframework.stereotype.Component;
import org.springframework.web.context.request.RequestAttributes;
import org.springframework.web.context.request.RequestContextHolder;

/**
 * Admits a request that may take long or use much memory, or refuses it with a 503. Its thread and
 * its memory are counted as free again once its reply has been written.
 */
@Component
public final class Admission {
  /** A page of up to this many entries reserves nothing before it is built. */
  private static final int SMALL_PAGE = 100;

  /**
   * Each kind of request has its own share of the threads, so that a flood of one kind cannot block
   * the others.
   */
  private enum Kind {
    UPLOADS(25),
    DOWNLOADS(20),
    LISTS(5),
    QUERIES(35);

    final int threadsPercent;

    Kind(int threadsPercent) {
      this.threadsPercent = threadsPercent;
    }

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Map<Kind, Semaphore> threads = new EnumMap<>(Kind.class);

  Admission(TomcatServerProperties tomcat, MeterRegistry meters) {
    for (Kind kind : Kind.values()) {
      int share = Math.max(1, tomcat.getThreads().getMax() * kind.threadsPercent / 100);
      var free = new Semaphore(share);
      threads.put(kind, free);
      Gauge.builder("termdex.requests.admitted", () -> share - free.availablePermits())
          .tag("kind", kind.label())
          .register(meters);
    }
    Gauge.builder("termdex.requests.memory", MemoryBudget::replyBytesInUse)
        .baseUnit("bytes")
        .register(meters);
    Gauge.builder("termdex.questions.memory", MemoryBudget::questionBytesInUse)
        .baseUnit("bytes")
        .register(meters);
  }

  /** Admits a request that reads a body. */
  public RequestMemory.Share upload() {
    return admit(Kind.UPLOADS);
  }

  /** Admits a question that brings a list of texts, which a slow client may take long to send. */
  public RequestMemory.Share list() {
    return admit(Kind.LISTS);
  }

  /** Admits a request that streams a reply of any length. */
  public void download() {
    admit(Kind.DOWNLOADS);
  }

  /** Admits a request for a page. Pass the page to {@link RequestMemory.Share#keep} once built. */
  public RequestMemory.Share query(int entries) {
    RequestMemory.Share share = admit(Kind.QUERIES);
    if (entries > SMALL_PAGE) {
      share.reservePage(entries);
    }
    return share;
  }

  /**
   * Like {@link #query}, except that a small page is always admitted unless the lookup is heavy: it
   * streams positions, or reads more than one page of postings and their ids.
   */
  public RequestMemory.Share lookup(int entries, boolean isHeavy) {
    return entries > SMALL_PAGE || isHeavy ? query(entries) : new RequestMemory.Share(false);
  }

  private RequestMemory.Share admit(Kind kind) {
    Semaphore free = Objects.requireNonNull(threads.get(kind));
    Client client = PacedEndpoint.currentClient();
    var share = new RequestMemory.Share(true);
    if (!free.tryAcquire()) {
      throw new RefusedException(
          RefusedException.Kind.UNAVAILABLE,
          "overloaded",
          "Too many %s are under way. Try again shortly, or raise server.tomcat.threads.max."
              .formatted(kind.label()));
    }
    client.setAdmitted(true);
    Runnable release =
        () -> {
          client.setAdmitted(false);
          share.release();
          free.release();
        };
    RequestContextHolder.currentRequestAttributes()
        .registerDestructionCallback(kind.name(), release, RequestAttributes.SCOPE_REQUEST);
    return share;
  }
}
