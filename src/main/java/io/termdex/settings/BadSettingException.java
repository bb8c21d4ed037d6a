package io.termdex.settings;

import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;

/** A setting cannot be used. The reason says what to do. */
public final class BadSettingException extends RuntimeException {
  private final String name;
  private final @Nullable String value;
  private final String reason;

  public BadSettingException(String name, @Nullable Object value, String reason) {
    this(name, value, reason, null);
  }

  public BadSettingException(
      String name, @Nullable Object value, String reason, @Nullable Throwable cause) {
    super(
        "%s%s cannot be used. %s".formatted(name, value == null ? "" : "=" + value, reason), cause);
    this.name = name;
    this.value = value == null ? null : value.toString();
    this.reason = reason;
  }

  /** Boot reports this type in a few lines, and any other as a stack trace. */
  public RuntimeException forBoot() {
    return new InvalidConfigurationPropertyValueException(name, value, reason, getCause());
  }
}
