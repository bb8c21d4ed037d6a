package io.termdex.settings;

import java.time.Duration;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * When files that nothing needs are removed.
 *
 * @param grace How long a replaced generation or a deleted index stays, for cursors and replicas.
 * @param interval How often to look for such files, and for expired jobs.
 */
@ConfigurationProperties("termdex.cleanup")
public record CleanupProperties(
    @DefaultValue("15m") Duration grace, @DefaultValue("1m") Duration interval) {}
