package dev.ghostline.marshal;

/** The values that a marshaler can write without a {@link Quantizer} of its own. */
public enum Primitive implements Scalar {
  /** One bit. */
  BOOLEAN,
  /** A 32-bit integer; small ones take fewer bits. */
  INT,
  /** A 64-bit integer; small ones take fewer bits. */
  LONG,
  /** 32 bits, or fewer where the field or parameter is {@code @Quantized}. */
  FLOAT,
  /** 64 bits, or fewer where the field or parameter is {@code @Quantized}. */
  DOUBLE
}
