package io.termdex.source.fs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.fs.GlobPattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobOverlapTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "file:/; file:/logs; true",
        "file:/logs; file:/logs/app; true",
        "file:/logs; file:/logs2; false",
        "file:/logs/*; file:/logs/app/a.log; true",
        "file:/logs/*.log; file:/logs/app; false",
        "file:/logs/*.log; file:/logs/*.json; false",
        "file:/logs/*.log; file:/logs/app-*; true",
        "file:/logs/*/a; file:/logs/x/y/a; false",
        "file:/{a/b,c}/d; file:/a/*/d; true",
        "file:/{a/b,c}/d; file:/a/c; false",
        "file:/[0-9]*; file:/[!0-9]*; false",
        "file:/run[1]; file:/run[1]/a; true",
        "file:/run\\[1\\]; file:/run1; false",
        "file:/a[-; file:/a??; true",
        "file:/a{b,c; file:/ab; false",
        "file:/a\\; file:/b; false",
        "hdfs://[::1]:8020/a; hdfs://[::2]:8020/a; false",
        "hdfs://nn:8020/*; file:/a; false",
        "iceberg://c/db/t; iceberg://c/db/t; true"
      })
  void pathsOverlapIfOneFileCouldLieUnderBoth(String one, String other, boolean expected) {
    assertThat(GlobOverlap.isPossible(one, other)).isEqualTo(expected);
    assertThat(GlobOverlap.isPossible(other, one)).isEqualTo(expected);
  }

  @Test
  void itAgreesWithTryingHadoopsGlobsOnEveryShortName() {
    List<String> names = new ArrayList<>(List.of(""));
    for (int at = 0; names.get(at).length() < 7; at++) {
      for (String letter : List.of("a", "b", "c")) {
        names.add(names.get(at) + letter);
      }
    }
    List<String> parts = List.of("a", "b", "*", "?", "[a-b]", "[!a]", "{a,bc}", "{,{b,c*}}");
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      String[] globs = {"", ""};
      for (int part = 0; part < 5; part++) {
        globs[part % 2] += parts.get(random.nextInt(parts.size()));
      }
      var one = new GlobPattern(globs[0]);
      var other = new GlobPattern(globs[1]);

      assertThat(GlobOverlap.isPossible("file:/x" + globs[0], "file:/x" + globs[1]))
          .as("%s and %s", globs[0], globs[1])
          .isEqualTo(names.stream().anyMatch(name -> one.matches(name) && other.matches(name)));
    }
  }
}
