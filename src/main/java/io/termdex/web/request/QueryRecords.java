package io.termdex.web.request;

import io.termdex.api.ParameterRecord;
import io.termdex.api.ParameterRecord.Component;
import io.termdex.web.problem.RequestProblems;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.annotations.ParameterObject;
import org.springframework.core.MethodParameter;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.convert.ConversionService;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/**
 * Fills each {@link ParameterObject} record from the query string, using the defaults in its
 * annotations.
 *
 * <p>Spring's own binding has two faults. It reads the annotations again for every request, which
 * takes a third of a lookup's time. It also binds headers, so a {@code Charset} header would set
 * the {@code charset} parameter.
 */
public final class QueryRecords implements HandlerMethodArgumentResolver {
  private final Map<Class<?>, ParameterRecord> records = new ConcurrentHashMap<>();
  private final ConversionService conversions;

  public QueryRecords(ConversionService conversions) {
    this.conversions = conversions;
  }

  @Override
  public boolean supportsParameter(MethodParameter parameter) {
    return parameter.hasParameterAnnotation(ParameterObject.class);
  }

  @Override
  public Object resolveArgument(
      MethodParameter parameter,
      @Nullable ModelAndViewContainer model,
      NativeWebRequest request,
      @Nullable WebDataBinderFactory binders) {
    return records
        .computeIfAbsent(parameter.getParameterType(), ParameterRecord::of)
        .fill(component -> valueOf(component, request.getParameterValues(component.name())));
  }

  private @Nullable Object valueOf(Component component, String @Nullable [] given) {
    if (given == null) {
      return component.defaultValue().isEmpty()
          ? null
          : convert(component, component.defaultValue());
    }
    return component.type() == List.class ? List.of(given) : convert(component, given[0]);
  }

  private @Nullable Object convert(Component component, String text) {
    try {
      return conversions.convert(text, component.type());
    } catch (ConversionException e) {
      throw RequestProblems.invalidParameter(component.name(), text, component.type());
    }
  }
}
