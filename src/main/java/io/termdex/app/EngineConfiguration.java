package io.termdex.app;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.cache.CaffeineCacheMetrics;
import io.termdex.api.Questions;
import io.termdex.engine.Hooks;
import io.termdex.engine.Termdex;
import io.termdex.explain.Explainer;
import io.termdex.index.Indexes;
import io.termdex.job.IndexingService;
import io.termdex.job.JobHistory;
import io.termdex.job.MirrorService;
import io.termdex.query.DocumentListing;
import io.termdex.query.DocumentTerms;
import io.termdex.query.FieldCounts;
import io.termdex.query.MatchListing;
import io.termdex.query.TermLookup;
import io.termdex.settings.BadSettingException;
import io.termdex.settings.Settings;
import io.termdex.source.fs.SelectedNames;
import io.termdex.storage.ScratchFolder;
import java.io.IOException;
import java.util.List;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.env.Environment;
import org.springframework.scheduling.annotation.EnableScheduling;

/**
 * Opens the engine, starts and stops it with the service, and offers its parts to the controllers.
 * The engine closes them itself.
 */
@Configuration(proxyBeanMethods = false)
@EnableScheduling
class EngineConfiguration {
  @Bean
  Termdex engine(Environment environment, MeterRegistry meters) throws IOException {
    try {
      Termdex engine = Termdex.open(Settings.of(environment), Hooks.reportingTo(meters));
      engine.hadoop(); // A replica of a local root has not loaded its settings yet, and they may be
      // wrong.
      report(engine, meters);
      return engine;
    } catch (BadSettingException e) {
      throw e.forBoot();
    }
  }

  @Bean
  SmartLifecycle engineLifecycle(Termdex engine) {
    return new SmartLifecycle() {
      private volatile boolean isRunning;

      @Override
      public void start() {
        engine.start();
        isRunning = true;
      }

      @Override
      public void stop() {
        isRunning = false;
        engine.stop();
      }

      @Override
      public boolean isRunning() {
        return isRunning;
      }

      @Override
      public boolean isPauseable() {
        return false;
      }
    };
  }

  @Bean
  Questions questions(Termdex engine) {
    return new Questions(engine);
  }

  @Bean(destroyMethod = "")
  Indexes indexes(Termdex engine) {
    return engine.indexes();
  }

  @Bean(destroyMethod = "")
  JobHistory jobHistory(Termdex engine) {
    return engine.history();
  }

  @Bean(destroyMethod = "")
  IndexingService indexingService(Termdex engine) throws IOException {
    return engine.indexing();
  }

  @Bean(destroyMethod = "")
  MirrorService mirrorService(Termdex engine) throws IOException {
    return engine.mirrors();
  }

  @Bean(destroyMethod = "")
  Explainer explainer(Termdex engine) throws IOException {
    return engine.explainer();
  }

  @Bean(destroyMethod = "")
  ScratchFolder scratchFolder(Termdex engine) throws IOException {
    return engine.scratch();
  }

  @Bean(destroyMethod = "")
  SelectedNames selectedNames(Termdex engine) {
    return engine.names();
  }

  @Bean(destroyMethod = "")
  TermLookup termLookup(Termdex engine) {
    return engine.lookup();
  }

  @Bean(destroyMethod = "")
  MatchListing matchListing(Termdex engine) {
    return engine.matches();
  }

  @Bean(destroyMethod = "")
  FieldCounts fieldCounts(Termdex engine) {
    return engine.counts();
  }

  @Bean(destroyMethod = "")
  DocumentListing documentListing(Termdex engine) {
    return engine.documents();
  }

  @Bean(destroyMethod = "")
  DocumentTerms documentTerms(Termdex engine) {
    return engine.documentTerms();
  }

  private static void report(Termdex engine, MeterRegistry meters) {
    new CaffeineCacheMetrics<>(engine.blockCache().caffeine(), "blocks", List.of()).bindTo(meters);
    Gauge.builder("termdex.segments", engine.indexes()::segmentCount)
        .description("Segments in all indexes")
        .register(meters);
    Gauge.builder("termdex.indexes.open", engine.indexes()::openCount)
        .description("Indexes whose files are open")
        .register(meters);
    Gauge.builder("termdex.files.damaged", () -> engine.damage().files().size())
        .description("Stored files that were found damaged or missing")
        .register(meters);
  }
}
