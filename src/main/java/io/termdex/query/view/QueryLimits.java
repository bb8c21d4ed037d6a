package io.termdex.query.view;

import java.time.Duration;

/** What one query may cost: its tokens, its levels of parentheses, and its time. */
public record QueryLimits(int clauses, int depth, Duration time) {}
