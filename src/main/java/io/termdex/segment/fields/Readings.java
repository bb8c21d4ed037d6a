package io.termdex.segment.fields;

import io.termdex.value.Form;
import java.io.IOException;

/** What a block's entries were read as. Format 3 stores that, and format 2 must work it out. */
interface Readings {
  /** All of them, packed. */
  record Packed(Integers forms, Integers majors, Integers minors) implements Readings {
    @Override
    public Form form(int entry) throws IOException {
      return Form.ALL.get((int) forms.get(entry));
    }

    @Override
    public long major(int entry) throws IOException {
      return majors.get(entry);
    }

    @Override
    public int minor(int entry) throws IOException {
      return (int) minors.get(entry);
    }

    @Override
    public Packed all() {
      return this;
    }
  }

  Form form(int entry) throws IOException;

  long major(int entry) throws IOException;

  int minor(int entry) throws IOException;

  /** For a walk over many entries. */
  Packed all() throws IOException;
}
