package io.termdex.cli;

import io.termdex.RefusedException;
import io.termdex.api.ScopeParameters;
import io.termdex.api.TextLimits;
import io.termdex.query.Overlap;
import io.termdex.query.overlap.OverlapText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MappingIterator;

/** Reads texts as JSON Lines, and prints how much of each the index holds. */
final class OverlapCommand implements Command {
  private static final String N = "--n";
  private static final String TEXT_FIELD = "--textField";
  private static final String STANDARD_INPUT = "-";

  @Override
  public void describe(CommandSpec command) {
    command
        .usageMessage()
        .description("Says how much of each text the index holds, word for word.");
    command.addPositional(
        PositionalParamSpec.builder()
            .type(String.class)
            .paramLabel("FILE")
            .arity("0..1")
            .index("0")
            .defaultValue(STANDARD_INPUT)
            .description("JSON Lines with 'text' and perhaps 'id'. Default: standard input")
            .build());
    command.addOption(
        OptionSpec.builder(N)
            .type(int.class)
            .paramLabel("VALUE")
            .defaultValue(Integer.toString(Overlap.DEFAULT_N))
            .description("The fewest tokens in a row that count. Default: " + Overlap.DEFAULT_N)
            .build());
    command.addOption(
        OptionSpec.builder(TEXT_FIELD)
            .type(String.class)
            .paramLabel("NAME")
            .defaultValue("text")
            .description("The field that holds the text. Default: text")
            .build());
    parameters().describe(command, Set.of());
  }

  @Override
  public int run(CommandSpec given, IndexLocation location, Shell shell) throws IOException {
    Parameters parameters = parameters();
    parameters.read(given);
    String file = given.positionalParameters().get(0).getValue();
    boolean isPiped = file.equals(STANDARD_INPUT);
    if (!isPiped && (!Files.isReadable(Path.of(file)) || Files.isDirectory(Path.of(file)))) {
      throw new ParameterException(given.commandLine(), file + " is not a file that can be read.");
    }
    Overlap.Request request;
    try (InputStream lines = isPiped ? shell.in() : Files.newInputStream(Path.of(file))) {
      request =
          new Overlap.Request(
              read(lines, given.findOption(TEXT_FIELD).getValue()), given.findOption(N).getValue());
    }
    try (Backend backend = location.forReading()) {
      return new AnswerPrinter()
          .print(parameters, shell, reply -> backend.overlap(request, parameters, reply));
    }
  }

  /** A record without an id gets its number, from 1. Its other fields are passed over. */
  private static List<OverlapText> read(InputStream lines, String textField) {
    List<OverlapText> texts = new ArrayList<>();
    try (MappingIterator<JsonNode> records =
        Backend.JSON.readerFor(JsonNode.class).readValues(lines)) {
      while (records.hasNextValue()) {
        int number = texts.size() + 1;
        TextLimits.checkCount(number);
        JsonNode record = records.nextValue();
        if (record == null || !record.path(textField).isString()) {
          throw RefusedException.invalid(
              "invalid_json",
              "Record %d has no string '%s'. Name the field with %s."
                  .formatted(number, textField, TEXT_FIELD));
        }
        var text = new OverlapText(idOf(record, number), record.path(textField).asString());
        TextLimits.checkLength(number, Math.max(text.id().length(), text.text().length()));
        texts.add(text);
      }
    } catch (StreamReadException | StreamConstraintsException e) {
      throw RefusedException.invalid(
          "invalid_json",
          "Record %d is not JSON: %s.".formatted(texts.size() + 1, e.getOriginalMessage()));
    }
    return texts;
  }

  private static String idOf(JsonNode record, int number) {
    if (!record.hasNonNull("id")) {
      return Integer.toString(number);
    }
    JsonNode id = record.path("id");
    return id.isString() ? id.asString() : id.toString();
  }

  private static Parameters parameters() {
    return new Parameters(List.of(ScopeParameters.class));
  }
}
