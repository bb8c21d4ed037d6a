package io.termdex.query.fields;

/**
 * The values of a field that hold a digit, but are not what a question takes them for.
 *
 * @param wanted what that is, such as "a time"
 */
public record Unreadable(String field, String wanted, ValueCondition condition) {}
