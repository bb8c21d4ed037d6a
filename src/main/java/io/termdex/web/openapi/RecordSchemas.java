package io.termdex.web.openapi;

import com.fasterxml.jackson.databind.JavaType;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.media.ArraySchema;
import io.swagger.v3.oas.models.media.ComposedSchema;
import io.swagger.v3.oas.models.media.Schema;
import java.lang.reflect.RecordComponent;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Describes what Swagger misses in a record: that only its {@code @Nullable} fields may be null,
 * that an {@code Iterable} is an array, and that an {@code Object} is any JSON value. A generated
 * client refuses replies that differ.
 */
@Component
final class RecordSchemas implements ModelConverter {
  @Override
  @SuppressWarnings("rawtypes") // The interface declares a raw type.
  public @Nullable Schema resolve(
      AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
    JavaType javaType = Json.mapper().constructType(type.getType());
    Class<?> declared = javaType.getRawClass();
    if (declared == Iterable.class) {
      return new ArraySchema().items(context.resolve(new AnnotatedType(javaType.containedType(0))));
    }
    if (declared == Object.class) {
      return new Schema<>().nullable(true);
    }
    Schema<?> resolved = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
    Schema<?> model = context.getDefinedModels().get(declared.getSimpleName());
    if (declared.isRecord() && model != null && model.getProperties() != null) {
      for (RecordComponent field : declared.getRecordComponents()) {
        describe(field, model);
      }
    }
    return resolved;
  }

  private static void describe(RecordComponent field, Schema<?> model) {
    String name = field.getName();
    Schema<?> property = model.getProperties().get(name);
    if (property == null) {
      return;
    }
    if (!field.getAnnotatedType().isAnnotationPresent(Nullable.class)) {
      if (model.getRequired() == null || !model.getRequired().contains(name)) {
        model.addRequiredItem(name);
      }
    } else if (property.get$ref() == null) {
      property.setNullable(true);
    } else {
      // OpenAPI 3.0 ignores "nullable" beside a $ref, so the reference is wrapped in allOf.
      model.addProperty(name, new ComposedSchema().addAllOfItem(property).nullable(true));
    }
  }
}
