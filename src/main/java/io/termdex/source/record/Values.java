package io.termdex.source.record;

import java.nio.ByteBuffer;

/** Takes a row's values in the order in which JSON would have them. */
public interface Values {
  /** Names the next value, unless that is an item of a list. */
  void key(String key);

  /** Names the next value by a map's key, which has any type. Binary is written as Base64. */
  void key(Scalar type, ByteBuffer key);

  /** Takes a scalar in a buffer that has an array. */
  void add(Scalar type, ByteBuffer value);

  void addNull();

  void startObject();

  void endObject();

  void startList();

  void endList();
}
