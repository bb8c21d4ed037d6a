package io.termdex.web.limit;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/**
 * Estimates, on the high side, the heap that a reply made of records, lists, maps and strings
 * takes.
 */
final class Footprint {
  private static final int OBJECT_BYTES = 24;

  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          List<Method> accessors =
              Arrays.stream(type.getRecordComponents())
                  .filter(component -> !component.getType().isPrimitive())
                  .map(RecordComponent::getAccessor)
                  .toList();
          accessors.forEach(ReflectionUtils::makeAccessible);
          return accessors;
        }
      };

  private Footprint() {}

  static long of(@Nullable Object value) {
    long bytes = value == null ? 0 : OBJECT_BYTES;
    if (value instanceof String text) {
      bytes += OBJECT_BYTES + (long) bytesPerCharacter(text) * text.length();
    } else if (value instanceof List<?> list) {
      for (Object entry : list) {
        bytes += of(entry);
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        bytes += OBJECT_BYTES + of(entry.getKey()) + of(entry.getValue());
      }
    } else if (value instanceof Record) {
      for (Method accessor : ACCESSORS.get(value.getClass())) {
        bytes += of(ReflectionUtils.invokeMethod(accessor, value));
      }
    }
    return bytes;
  }

  /** The JVM stores a string in one byte a character if all of them are Latin-1. */
  private static int bytesPerCharacter(String text) {
    for (int at = 0; at < text.length(); at++) {
      if (text.charAt(at) > 0xff) {
        return Character.BYTES;
      }
    }
    return 1;
  }
}
