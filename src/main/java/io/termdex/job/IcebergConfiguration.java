package io.termdex.job;

import io.termdex.table.IcebergCatalogs;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The catalogs' settings stay out of Hadoop's, so that no job's files can hold them. */
@Configuration(proxyBeanMethods = false)
class IcebergConfiguration {
  @Bean
  IcebergCatalogs icebergCatalogs(IcebergProperties iceberg) {
    return new IcebergCatalogs(iceberg.catalogs());
  }
}
