package io.termdex.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CompilerDirectivesTest {
  @Test
  void theJvmTakesThem(@TempDir Path home) throws IOException, JMException {
    Path scratch = Files.createDirectory(home.resolve("with a space"));

    assertThat(CompilerDirectives.add(scratch)).contains("2 compiler directives added");
    assertThat(scratch).isEmptyDirectory();
  }
}
