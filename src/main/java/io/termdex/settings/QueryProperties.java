package io.termdex.settings;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;

/**
 * What one query may cost.
 *
 * @param clauses Most tokens in one query, a fuzzy word counting as 50.
 * @param depth Most levels of parentheses in one query, up to 200.
 * @param time Longest that a lookup, a listing or a search may run.
 */
@ConfigurationProperties("termdex.limits.query")
public record QueryProperties(
    @DefaultValue("1024") int clauses,
    @DefaultValue("32") int depth,
    @DefaultValue("30s") Duration time) {
  public QueryProperties {
    Assert.isTrue(clauses > 0, "termdex.limits.query.clauses must be 1 or more");
    Assert.isTrue(depth > 0 && depth <= 200, "termdex.limits.query.depth must lie from 1 to 200");
  }
}
