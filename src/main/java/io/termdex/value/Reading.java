package io.termdex.value;

/** What a {@link ValueReader} made of one value. One instance takes value after value. */
public final class Reading {
  private Form form = Form.WORDS;
  private long major;
  private int minor;
  private String unit = "";

  public Form form() {
    return form;
  }

  /** The first of the two numbers that the {@link Form} explains, or 0 if it has none. */
  public long major() {
    return major;
  }

  public int minor() {
    return minor;
  }

  /** A number's currency or unit, such as {@code $} or {@code kg}. Empty if it has none. */
  public String unit() {
    return unit;
  }

  public void set(Form form, long major, int minor, String unit) {
    this.form = form;
    this.major = major;
    this.minor = minor;
    this.unit = unit;
  }

  public void set(Form form, long major, int minor) {
    set(form, major, minor, "");
  }

  /** For a form that has no numbers. */
  public void set(Form form) {
    set(form, 0, 0, "");
  }
}
