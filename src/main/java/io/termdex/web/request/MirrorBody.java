package io.termdex.web.request;

import com.fasterxml.jackson.annotation.JsonFormat;
import io.swagger.v3.oas.annotations.media.Schema;
import io.termdex.RefusedException;
import io.termdex.analysis.AnalyzerName;
import io.termdex.api.AddParameters;
import io.termdex.job.AddOptions;
import io.termdex.job.mirror.MirrorSettings;
import io.termdex.source.document.ReadOptions;
import io.termdex.value.Conventions;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The settings of a mirror, as users send and see them. Most are those of {@link AddParameters}.
 */
public record MirrorBody(
    List<String> paths,
    @Schema(
            description = "The pause between passes, such as `30s`, `10m`, `12h` or `1d`",
            defaultValue = MirrorBody.DEFAULT_PAUSE)
        @Nullable String every,
    @Schema(description = "Drop files that were last modified longer ago, such as `30d`")
        @Nullable String maxAge,
    @Nullable AnalyzerName analyzer,
    @Nullable Boolean storeText,
    @JsonFormat(with = JsonFormat.Feature.ACCEPT_CASE_INSENSITIVE_VALUES)
        ReadOptions.@Nullable Unit unit,
    @Nullable String charset,
    @Nullable Boolean hidden,
    @Nullable String idPrefix,
    @Nullable String idField,
    @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        @Nullable List<String> textField,
    @Nullable Boolean header,
    @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
        @Nullable List<String> columns,
    @Nullable String pattern,
    @Nullable String delimiter,
    @Nullable Integer headerLine,
    @JsonFormat(with = JsonFormat.Feature.ACCEPT_CASE_INSENSITIVE_VALUES)
        Conventions.@Nullable DateOrder dateOrder,
    @JsonFormat(with = JsonFormat.Feature.ACCEPT_CASE_INSENSITIVE_VALUES)
        Conventions.@Nullable DecimalMark decimal,
    @Nullable String zone,
    @Nullable Integer year) {
  static final String DEFAULT_PAUSE = "10m";

  public AddOptions options(String index) {
    if (Stream.of(paths, textField, columns)
        .anyMatch(list -> list != null && list.stream().anyMatch(Objects::isNull))) {
      throw RefusedException.invalid(
          "invalid_json", "A list in the body holds a null. Leave it out.");
    }
    return new AddParameters(
            index,
            analyzer,
            storeText,
            unit,
            charset,
            hidden,
            null,
            idPrefix,
            idField,
            textField,
            header,
            columns,
            pattern,
            delimiter,
            headerLine,
            dateOrder,
            decimal,
            zone,
            year)
        .options();
  }

  public MirrorSettings settings(ReadOptions options) {
    return new MirrorSettings(
        Objects.requireNonNullElse(paths, List.of()),
        options,
        Boolean.TRUE.equals(hidden),
        Objects.requireNonNullElse(every, DEFAULT_PAUSE),
        maxAge);
  }
}
