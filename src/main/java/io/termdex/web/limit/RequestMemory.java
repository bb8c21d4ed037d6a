package io.termdex.web.limit;

import io.termdex.RefusedException;
import io.termdex.memory.Allowance;
import io.termdex.memory.MemoryBudget;

/**
 * What requests hold of the replies' share of the heap.
 *
 * <p>A page's size is not known until it is built. So a request reserves room for a page of the
 * longest ids, builds the page, and then holds just the page's size while the client reads.
 */
public final class RequestMemory {
  /** An entry whose id and source are both of the greatest length. */
  private static final long LARGEST_ENTRY_BYTES = 8 * 1024;

  private RequestMemory() {}

  /** What one request holds. Only that request's thread uses it. */
  public static final class Share {
    private final Allowance allowance = MemoryBudget.forReply();
    private final boolean countsPage;

    /**
     * A small lookup's page is not counted, because {@link PacedEndpoint} lets only a few such
     * requests wait for slow clients.
     */
    Share(boolean countsPage) {
      this.countsPage = countsPage;
    }

    /** Counts a file's name or a path, which is kept in a few copies until the job is stored. */
    public void addName(String name) {
      add(2 * Footprint.of(name), "too_many_files", "names");
    }

    /** Counts a word or a text that a question brings. */
    public void addText(String text) {
      add(Footprint.of(text), "too_many_texts", "texts");
    }

    private void add(long bytes, String code, String what) {
      if (allowance.drawn() + bytes > allowance.most()) {
        throw new RefusedException(
            RefusedException.Kind.TOO_LARGE,
            code,
            "The %s in this request take more memory than requests may hold. Send it in several requests, or give the service more heap."
                .formatted(what));
      }
      allowance.draw(bytes);
      allowance.awaitClient();
    }

    /**
     * Holds the finished page's size in place of the reservation, and returns the page.
     *
     * @throws RefusedException if the page is larger than the reservation, and there is no room
     */
    public <T extends Record> T keep(T page) {
      if (countsPage) {
        long excess = Footprint.of(page) - allowance.drawn();
        if (excess > 0) {
          allowance.drawWithoutWaiting(excess);
        } else {
          allowance.giveBack(-excess);
        }
        allowance.awaitClient();
      }
      return page;
    }

    void reservePage(int entries) {
      // On a small heap, the largest page must still fit beside what other requests hold.
      allowance.draw(Math.min(allowance.most() * 2 / 3, entries * LARGEST_ENTRY_BYTES));
    }

    void release() {
      allowance.close();
    }
  }
}
