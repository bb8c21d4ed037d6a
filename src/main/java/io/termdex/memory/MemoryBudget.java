package io.termdex.memory;

/** The owner of the heap's {@link Shares}. No other class asks how large the heap is. */
public final class MemoryBudget {
  /**
   * What a question or a reply may use without asking its pool, so that small lookups take no lock
   * and are answered whatever other requests hold.
   */
  private static final long SMALL_REQUEST_BYTES = 32 * 1024;

  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final Shares SHARES = Shares.of(HEAP);

  /** Questions grow bit by bit, so half of their pool is kept for one of them to finish with. */
  private static final Pool QUESTIONS =
      new Pool(SHARES.questions(), SHARES.questions() / 2, SHARES.questions());

  /** Replies reserve at once. An eighth is kept for pages that turn out larger than expected. */
  private static final Pool REPLIES =
      new Pool(SHARES.replies(), SHARES.replies() / 8, SHARES.replies());

  /** What a reader may use without asking its pool. */
  private static final long SMALL_READER_BYTES = 2L << 20;

  /** One task's readers may have a third of the heap. The rest lets small ones work beside them. */
  private static final Pool READERS = new Pool(HEAP / 8 * 3, 0, HEAP / 3);

  private MemoryBudget() {}

  /** Opens the working memory of one question. */
  public static Allowance forQuestion() {
    return new Allowance(QUESTIONS.open(Pool.Kind.REQUEST), SMALL_REQUEST_BYTES);
  }

  /**
   * Opens the working memory of a job's filter. It goes before all questions, and waits for as long
   * as it takes.
   */
  public static Allowance forJob() {
    return new Allowance(QUESTIONS.open(Pool.Kind.JOB), SMALL_REQUEST_BYTES);
  }

  /** Opens the memory of one reply. A request draws from this before it opens its question's. */
  public static Allowance forReply() {
    return new Allowance(REPLIES.open(Pool.Kind.REQUEST), SMALL_REQUEST_BYTES);
  }

  /**
   * Opens the memory with which a task reads one file, such as a decompressor's window. It waits
   * for other tasks for as long as it takes. A file inside that file may open another.
   */
  public static Allowance forReading() {
    return new Allowance(READERS.open(Pool.Kind.JOB), SMALL_READER_BYTES);
  }

  /**
   * Like {@link #forReading}, for a reader that draws once, and whose task draws nothing more until
   * it is closed. More of these can work side by side.
   */
  public static Allowance forReadingAtOnce() {
    return new Allowance(READERS.open(Pool.Kind.LAST_STEP_OF_JOB), SMALL_READER_BYTES);
  }

  /** The most that this thread could draw for reading, beside what its open files hold. */
  public static long mostForReading() {
    return forReading().most();
  }

  public static long readerBytesInUse() {
    return READERS.used();
  }

  public static long replyBytesInUse() {
    return REPLIES.used();
  }

  public static long questionBytesInUse() {
    return QUESTIONS.used();
  }

  public static long heapBytes() {
    return HEAP;
  }

  /** What all the tasks that run in this process have together. */
  public static long tasksBytes() {
    return SHARES.tasks();
  }

  public static long connectionsBytes() {
    return SHARES.connections();
  }

  public static long blockCacheBytes() {
    return SHARES.blockCache();
  }

  public static long rememberedSourcesBytes() {
    return SHARES.remembered() / 2;
  }

  public static long rememberedTotalsBytes() {
    return SHARES.remembered() / 2;
  }
}
