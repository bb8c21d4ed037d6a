package io.termdex.query.view;

import com.google.re2j.Pattern;
import io.termdex.RefusedException;
import io.termdex.index.Index;
import io.termdex.index.Indexes;
import io.termdex.index.manifest.IndexName;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The indexes that a request asks.
 *
 * @param names names of indexes, in which {@code *} stands for any characters
 */
public record IndexChoice(List<String> names) {
  public static final IndexChoice DEFAULT = of(IndexName.DEFAULT);

  /** A cursor names every index of its walk, and has to fit in a URL. */
  private static final int MOST_INDEXES = 1000;

  public IndexChoice {
    // A pattern has to be a valid name once its stars are filled in.
    names.forEach(name -> new IndexName(name.replace('*', 'x')));
  }

  public static IndexChoice of(IndexName name) {
    return new IndexChoice(List.of(name.value()));
  }

  /** Whether it could stand for more than one index, so that entries have to name theirs. */
  public boolean isOpenEnded() {
    return names.size() > 1 || isPattern(names.get(0));
  }

  /** The chosen indexes, by name. Each name and each pattern must find one. */
  public List<Index> in(Indexes indexes) {
    List<Index> chosen = find(indexes, /* mustExist= */ true);
    if (chosen.size() > MOST_INDEXES) {
      throw RefusedException.invalid(
          "too_many_indexes",
          "'index' selects %d indexes, and one question takes %d. Narrow the pattern."
              .formatted(chosen.size(), MOST_INDEXES));
    }
    return chosen;
  }

  /** Those of the chosen indexes that exist now. */
  public List<Index> leftIn(Indexes indexes) {
    return find(indexes, /* mustExist= */ false);
  }

  @Override
  public String toString() {
    return String.join(",", names);
  }

  private List<Index> find(Indexes indexes, boolean mustExist) {
    Map<String, Index> chosen = new TreeMap<>();
    for (String name : names) {
      List<Index> found;
      if (isPattern(name)) {
        Pattern pattern = Pattern.compile(name.replace(".", "\\.").replace("*", ".*"));
        found =
            indexes.all().stream().filter(each -> pattern.matches(each.name().value())).toList();
      } else {
        found = indexes.find(new IndexName(name)).stream().toList();
      }
      if (found.isEmpty() && mustExist) {
        throw Indexes.notFound(name);
      }
      found.forEach(index -> chosen.put(index.name().value(), index));
    }
    return List.copyOf(chosen.values());
  }

  private static boolean isPattern(String name) {
    return name.contains("*");
  }
}
