package io.termdex.settings;

import java.util.List;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What imports may read.
 *
 * @param allowedPaths The only folders, local or on HDFS, that paths may read from.
 */
@ConfigurationProperties("termdex")
public record PathProperties(@DefaultValue List<String> allowedPaths) {}
