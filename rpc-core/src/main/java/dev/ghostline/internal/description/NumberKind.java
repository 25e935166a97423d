package dev.ghostline.internal.description;

import dev.ghostline.marshal.Primitive;

/** Java's primitives. The words are spelled out, since an obfuscator may rename the constants. */
public enum NumberKind {
  BOOLEAN("boolean", "Boolean", 1),
  BYTE("byte", "Byte", 8),
  SHORT("short", "Short", 16),
  CHAR("char", "Character", 16),
  INT("int", "Integer", ValueType.VARYING),
  LONG("long", "Long", ValueType.VARYING),
  FLOAT("float", "Float", 32),
  DOUBLE("double", "Double", 64);

  public final String keyword;
  final String box;

  /** Its bits when it is not quantized. */
  public final int width;

  NumberKind(String keyword, String box, int width) {
    this.keyword = keyword;
    this.box = box;
    this.width = width;
  }

  static NumberKind of(Primitive primitive) {
    return switch (primitive) {
      case BOOLEAN -> BOOLEAN;
      case INT -> INT;
      case LONG -> LONG;
      case FLOAT -> FLOAT;
      case DOUBLE -> DOUBLE;
    };
  }

  public boolean isReal() {
    return this == FLOAT || this == DOUBLE;
  }
}
