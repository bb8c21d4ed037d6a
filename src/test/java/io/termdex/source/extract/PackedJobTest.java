package io.termdex.source.extract;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.text.Normalizer2;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackedJobTest {
  @Test
  void theJarHasItsLibrariesBackAndIsTheSameEachTime(@TempDir Path folder) throws Exception {
    Path first = folder.resolve("first.jar");
    Path second = folder.resolve("second.jar");
    try (OutputStream one = Files.newOutputStream(first);
        OutputStream other = Files.newOutputStream(second)) {
      PackedJob.writeJar(one);
      PackedJob.writeJar(other);
    }

    assertThat(Files.mismatch(first, second)).isEqualTo(-1);
    Path icu =
        Path.of(Normalizer2.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    try (var jar = new JarFile(first.toFile());
        InputStream packed = jar.getInputStream(jar.getEntry("lib/" + icu.getFileName()))) {
      assertThat(Files.copy(packed, folder.resolve("icu.jar"))).isPositive();
      assertThat(Files.mismatch(icu, folder.resolve("icu.jar"))).isEqualTo(-1);
      assertThat(jar.stream().map(ZipEntry::getName))
          .contains("io/termdex/source/extract/PackedJob.class")
          .anyMatch(name -> name.startsWith("lib/parsers/tika-core-"))
          .anyMatch(name -> name.startsWith("lib/parsers/slf4j-api-"))
          .anyMatch(name -> name.startsWith("lib/s3/hadoop-aws-"));
    }
  }
}
