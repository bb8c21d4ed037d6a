package io.termdex.cli;

import static java.util.Objects.requireNonNull;

import io.termdex.RefusedException;
import io.termdex.api.ParameterRecord;
import io.termdex.api.ParameterRecord.Component;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/**
 * The parameters of a route, as a command's options. They have the route's names, defaults and
 * descriptions.
 */
final class Parameters {
  private final List<ParameterRecord> records;
  private final Map<String, Object> values = new LinkedHashMap<>();

  Parameters(List<Class<?>> records) {
    this.records = records.stream().map(ParameterRecord::of).toList();
  }

  void describe(CommandSpec command, Set<String> leftOut) {
    components()
        .filter(component -> !leftOut.contains(component.name()))
        .map(Parameters::optionOf)
        .forEach(command::addOption);
  }

  /** Takes the options that were given. */
  void read(CommandSpec given) {
    for (OptionSpec option : given.commandLine().getParseResult().matchedOptions()) {
      String name = option.names()[0].substring("--".length());
      if (components().anyMatch(component -> component.name().equals(name))) {
        set(name, requireNonNull(option.getValue()));
      }
    }
  }

  boolean has(String name) {
    return values.containsKey(name);
  }

  /**
   * Gives a parameter a value, in place of any that it has. A list's parameter also takes a single
   * one.
   */
  void set(String name, Object value) {
    if (textsOf(value).contains("")) {
      throw RefusedException.invalid(
          "empty_parameter", "'%s' is empty. Give it a value, or leave it out.".formatted(name));
    }
    values.put(name, value);
  }

  /** Each parameter that was given, with its values as a URL has them. */
  Map<String, List<String>> texts() {
    Map<String, List<String>> texts = new LinkedHashMap<>();
    values.forEach((name, value) -> texts.put(name, textsOf(value)));
    return texts;
  }

  /** The records, as the route's method takes them. */
  List<Object> fill() {
    return records.stream().map(record -> record.fill(this::valueOf)).toList();
  }

  private @Nullable Object valueOf(Component component) {
    Object value = values.get(component.name());
    if (value == null) {
      return component.defaultValue().isEmpty()
          ? null
          : parse(component.defaultValue(), component.type());
    }
    if (component.type() == List.class) {
      return textsOf(value);
    }
    return value instanceof String text ? parse(text, component.type()) : value;
  }

  /** Reads a default, or a value that a command has set. Picocli reads those that users give. */
  private static Object parse(String text, Class<?> type) {
    if (type.isEnum()) {
      return Arrays.stream(type.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equalsIgnoreCase(text))
          .findAny()
          .orElseThrow();
    }
    return switch (type.getSimpleName()) {
      case "boolean" -> Boolean.valueOf(text);
      case "int" -> Integer.valueOf(text);
      case "float" -> Float.valueOf(text);
      default -> text;
    };
  }

  private Stream<Component> components() {
    return records.stream().flatMap(record -> record.components().stream());
  }

  private static List<String> textsOf(Object value) {
    return value instanceof List<?> many
        ? many.stream().map(String::valueOf).toList()
        : List.of(value instanceof Enum<?> choice ? nameOf(choice) : value.toString());
  }

  private static String nameOf(Enum<?> choice) {
    return choice.name().toLowerCase(Locale.ROOT);
  }

  private static OptionSpec optionOf(Component component) {
    Class<?> type = component.type();
    String description = component.description().replace("%", "%%").replace("`", "'");
    OptionSpec.Builder option =
        OptionSpec.builder("--" + component.name())
            .type(type)
            .paramLabel("VALUE")
            .description(
                component.defaultValue().isEmpty()
                    ? description
                    : description + ". Default: " + component.defaultValue());
    if (type == List.class) {
      option.auxiliaryTypes(String.class).arity("1");
    } else if (type.isEnum()) {
      List<String> choices =
          Arrays.stream(type.getEnumConstants()).map(choice -> nameOf((Enum<?>) choice)).toList();
      option.completionCandidates(choices).paramLabel(String.join("|", choices));
    } else if (type == boolean.class || type == Boolean.class) {
      option.arity("0..1").fallbackValue("true").paramLabel("true|false");
    }
    return option.build();
  }
}
