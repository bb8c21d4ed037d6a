package io.termdex.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.text.UnicodeSet;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CharacterKindTest {
  private static final String UNSPACED_SCRIPTS =
      "[[:Han:][:Hiragana:][:Katakana:][:Thai:][:Lao:][:Khmer:][:Myanmar:]〆ー]";

  @Test
  void eachKindIsASetOfUnicodeProperties() {
    Map<CharacterKind, UnicodeSet> kinds = new EnumMap<>(CharacterKind.class);
    for (int codePoint = 0; codePoint <= Character.MAX_CODE_POINT; codePoint++) {
      kinds
          .computeIfAbsent(CharacterKind.of(codePoint, Analysis.STANDARD), kind -> new UnicodeSet())
          .add(codePoint);
    }

    assertThat(kinds)
        .containsEntry(CharacterKind.HANGUL, new UnicodeSet("[가-힣]"))
        .containsEntry(
            CharacterKind.UNSPACED, new UnicodeSet("[[:L:][:N:]&" + UNSPACED_SCRIPTS + "]"))
        .containsEntry(
            CharacterKind.LETTER, new UnicodeSet("[[:L:][:N:]-[가-힣]-" + UNSPACED_SCRIPTS + "]"))
        .containsEntry(CharacterKind.MARK, new UnicodeSet("[:M:]"))
        .containsEntry(CharacterKind.SPACE, new UnicodeSet("[[:White_Space:]-[\\t]]"));
  }
}
