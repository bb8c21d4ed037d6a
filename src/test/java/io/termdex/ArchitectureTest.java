package io.termdex;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.TOP_LEVEL_CLASSES;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.belongToAnyOf;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.termdex.index.Indexes;
import io.termdex.job.IndexingService;
import io.termdex.job.queue.JobQueue;
import io.termdex.job.run.Workers;
import io.termdex.memory.MemoryBudget;
import io.termdex.query.Search;
import io.termdex.query.TermLookup;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The arrows of src/README.md. */
class ArchitectureTest {
  private static final JavaClasses CODE =
      new ClassFileImporter()
          .withImportOption(location -> location.contains("/target/classes/"))
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_JARS)
          .importPackages("io.termdex");

  private static final List<String> FEATURES =
      List.of(
          "memory",
          "value",
          "analysis",
          "storage",
          "source",
          "segment",
          "mapreduce",
          "table",
          "index",
          "input",
          "job",
          "query",
          "export",
          "explain",
          "health",
          "web",
          "hadoop",
          "settings",
          "engine",
          "api",
          "cli",
          "app");

  private static final String[] IN_TASKS = packages(FEATURES.subList(0, 7).stream());

  /** Every package may use {@code memory} and {@code value}. */
  @ParameterizedTest
  @CsvSource({
    "memory, ''",
    "value, ''",
    "analysis, ''",
    "storage, ''",
    "settings, source mapreduce",
    "hadoop, settings",
    "source, analysis storage",
    "segment, analysis storage",
    "mapreduce, analysis storage source segment",
    "table, source",
    "index, analysis storage source segment",
    "input, storage source index",
    "job, analysis storage source segment mapreduce table index input hadoop",
    "query, analysis segment index",
    "export, analysis segment index query",
    "explain, analysis storage source segment mapreduce",
    "engine, storage source mapreduce table index input hadoop settings job query export explain",
    "api, analysis source index job query export engine",
    "cli, storage index job query export settings engine api",
    "health, storage mapreduce engine",
    "web, analysis storage source index input job query export explain api",
    "app, analysis storage source index job query explain settings engine api cli"
  })
  void aPackageUsesOnlyThoseBelowIt(String feature, String allowed) {
    List<String> usable = Arrays.asList((feature + " memory value " + allowed).split(" ", -1));
    noClasses()
        .that()
        .resideInAnyPackage(packages(Stream.of(feature)))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(packages(FEATURES.stream().filter(other -> !usable.contains(other))))
        .check(CODE);
  }

  /** Each row lists a feature's packages from the top down. A dot stands for the feature's own. */
  @ParameterizedTest
  @CsvSource({
    "storage, checksum roots s3 hdfs remote local .",
    "source, . extract extract.tika extract.sheets blocks crawl lake archive log record text fs stream document",
    "segment, . runs postings documents fields text rows",
    "mapreduce, launch.local launch.yarn launch.shuffle launch . compact documents report postings task",
    "index, draft . manifest",
    "job, . mirror run retry queue store view",
    "query, . overlap rows counts neighbours bind syntax matches snippet fields rank postings view csv",
    "web, . openapi security request limit problem"
  })
  void insideAFeatureAPackageUsesOnlyThoseAfterIt(String feature, String order) {
    List<String> layers =
        Arrays.stream(order.split(" ", -1))
            .map(name -> "io.termdex." + feature + (name.equals(".") ? "" : "." + name))
            .toList();
    classes()
        .that()
        .resideInAnyPackage(packages(Stream.of(feature)))
        .should()
        .resideInAnyPackage(layers.toArray(String[]::new))
        .check(CODE);
    for (int layer = 1; layer < layers.size(); layer++) {
      noClasses()
          .that()
          .resideInAPackage(layers.get(layer))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(layers.subList(0, layer).toArray(String[]::new))
          .check(CODE);
    }
  }

  /** A package and its subpackages count as different packages. */
  @Test
  void noPackagesFormACycle() {
    slices().matching("io.(**)").should().beFreeOfCycles().check(CODE);
  }

  @Test
  void onlyTheBudgetAsksHowLargeTheHeapIs() {
    noClasses()
        .that()
        .doNotBelongToAnyOf(MemoryBudget.class)
        .should()
        .callMethod(Runtime.class, "maxMemory")
        .check(CODE);
  }

  /** The job's jar has no Guava, and each cluster has another version of it, or none. */
  @Test
  void tasksUseNoGuava() {
    noClasses()
        .that()
        .resideInAnyPackage(IN_TASKS)
        .should()
        .dependOnClassesThat()
        .resideInAPackage("com.google.common..")
        .check(CODE);
  }

  @Test
  void onlyWebAndTheParametersKnowOfSwagger() {
    noClasses()
        .that()
        .resideOutsideOfPackages("io.termdex.web..", "io.termdex.api")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("io.swagger..", "org.springdoc..")
        .check(CODE);
  }

  @Test
  void theEngineAndTheCommandsNeedNoContainerAndNoServlets() {
    noClasses()
        .that()
        .resideOutsideOfPackages(packages(Stream.of("web", "health", "app")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            "org.springframework.beans..",
            "org.springframework.context..",
            "org.springframework.stereotype..",
            "org.springframework.web..",
            "jakarta..")
        .check(CODE);
  }

  @Test
  void onlyTheEnginePutsThePartsTogether() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.termdex.engine")
        .should()
        .callConstructorWhere(
            targetOwner(
                belongToAnyOf(
                        Indexes.class,
                        JobQueue.class,
                        Workers.class,
                        IndexingService.class,
                        TermLookup.class,
                        Search.class)
                    .and(TOP_LEVEL_CLASSES)))
        .check(CODE);
  }

  @Test
  void lookupsDoNotDependOnTheServiceThatWrites() {
    noClasses()
        .that()
        .haveNameMatching(".*\\.(Term|Search|DocumentListing|Export)Controller")
        .or()
        .resideInAPackage("io.termdex.web.request")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(IndexingService.class)
        .check(CODE);
  }

  @Test
  void whatRunsInTasksKnowsNothingOfSpring() {
    noClasses()
        .that()
        .resideInAnyPackage(IN_TASKS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.springframework..", "io.micrometer..", "jakarta..")
        .check(CODE);
  }

  /** A cluster runs tasks against its own Hadoop, which is not shaded. */
  @Test
  void nothingUsesHadoopsShadedLibraries() {
    noClasses()
        .that()
        .haveNameNotMatching(".*WebHdfsMediaTypes.*") // It is not in the job jar.
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.apache.hadoop.shaded..")
        .check(CODE);
  }

  @Test
  void everyClassIsInAKnownPackage() {
    classes()
        .should()
        .resideInAnyPackage(packages(FEATURES.stream()))
        .orShould()
        .resideInAPackage("io.termdex")
        .check(CODE);
  }

  private static String[] packages(Stream<String> features) {
    return features.map(feature -> "io.termdex." + feature + "..").toArray(String[]::new);
  }
}
