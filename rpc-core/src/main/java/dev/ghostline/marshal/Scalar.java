package dev.ghostline.marshal;

/** The type of one value in a {@link Signature}. Immutable. */
public sealed interface Scalar permits Primitive, Quantizer {}
