package io.termdex.query.fields;

import io.termdex.RefusedException;
import io.termdex.query.view.Address;
import io.termdex.segment.fields.ColumnBlock;
import io.termdex.segment.fields.Value;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What one request does when its answer depends on a value that it cannot read. */
public final class UnreadableValues {
  private static final int LONGEST_SHOWN = 80;

  public enum Policy {
    REFUSE,
    /** As {@link #REFUSE}, for a request that cannot be made lenient. */
    REFUSE_DELETION,
    LEAVE_OUT
  }

  private final Policy policy;
  private long leftOut;

  public UnreadableValues(Policy policy) {
    this.policy = policy;
  }

  /** How many values were left out so far, or null if the request leaves none out. */
  public @Nullable Long leftOut() {
    return policy == Policy.LEAVE_OUT ? leftOut : null;
  }

  /** Refuses the request for a document's first such value, or counts them all as left out. */
  public void meetAll(Unreadable unreadable, Address document) throws IOException {
    ColumnBlock block = document.segment().column(unreadable.field()).blockOf(document.docId());
    if (block == null) {
      return;
    }
    for (int at = block.firstValue(document.docId()), end = block.firstValue(document.docId() + 1);
        at < end;
        at++) {
      Value value = block.at(block.ordinal(at));
      if (unreadable.condition().test(value)) {
        meet(unreadable, document, value);
      }
    }
  }

  private void meet(Unreadable unreadable, Address document, Value value) throws IOException {
    if (policy == Policy.LEAVE_OUT) {
      leftOut++;
      return;
    }
    String text = StringUtils.abbreviate(value.text().utf8ToString(), LONGEST_SHOWN);
    String remedy =
        switch (value.form()) {
          case UNDECIDED_NUMBER ->
              "Its decimal mark is not known: add its file again with decimal=point or decimal=comma";
          case UNDECIDED_TIME ->
              "Its order of day and month, its year or its zone is not known: add its file again with dateOrder=dmy or dateOrder=mdy, year= or zone=";
          default -> "Mend the value and add its file again";
        };
    throw new RefusedException(
        RefusedException.Kind.CONFLICT,
        "unreadable_value",
        "The field '%s' of the document '%s' has the value '%s', which cannot be read as %s. %s, or %s."
            .formatted(
                unreadable.field(),
                document.id(),
                text,
                unreadable.wanted(),
                remedy,
                policy == Policy.REFUSE
                    ? "add lenient=true to leave such values out"
                    : "keep such documents out of the filter"));
  }
}
