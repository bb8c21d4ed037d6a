package io.termdex.api;

import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.Schema;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A record whose components are parameters, with the defaults and the descriptions in its
 * annotations.
 */
public record ParameterRecord(Constructor<?> constructor, List<Component> components) {
  /** One parameter. Its default is empty if it has none. */
  public record Component(String name, Class<?> type, String defaultValue, String description) {}

  public static ParameterRecord of(Class<?> record) {
    Constructor<?> constructor = record.getDeclaredConstructors()[0];
    constructor.setAccessible(true);
    List<Component> components = new ArrayList<>();
    for (var component : constructor.getParameters()) {
      Schema schema = component.getAnnotation(Schema.class);
      Parameter text = component.getAnnotation(Parameter.class);
      components.add(
          new Component(
              component.getName(),
              component.getType(),
              schema == null ? "" : schema.defaultValue(),
              text == null ? "" : text.description()));
    }
    return new ParameterRecord(constructor, List.copyOf(components));
  }

  /** Makes one from a value of the right type for each component. */
  public Object fill(Function<Component, @Nullable Object> valueOf) {
    @Nullable Object[] values = new Object[components.size()];
    for (int index = 0; index < values.length; index++) {
      values[index] = valueOf.apply(components.get(index));
    }
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof RuntimeException refusal
          ? refusal
          : new IllegalStateException(e);
    }
  }
}
