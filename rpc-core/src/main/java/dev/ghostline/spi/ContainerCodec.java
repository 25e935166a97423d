package dev.ghostline.spi;

/** A count and then that many elements, one level deeper. */
abstract class ContainerCodec<C> extends Codec<C> {
  final int maxLength;

  ContainerCodec(int maxLength) {
    this.maxLength = maxLength;
  }

  abstract int size(C container);

  abstract void writeElements(C container, WireWriter out);

  abstract C readElements(int count, WireReader in);

  /** The fewest bits that an element takes. */
  int elementBits() {
    return 1;
  }

  @Override
  final void writeValue(C value, WireWriter out) {
    out.enter();
    writeCount(size(value), maxLength, out);
    writeElements(value, out);
    out.exit();
  }

  @Override
  public final C read(WireReader in) {
    in.enter();
    C container = readElements(readCount(maxLength, in), in);
    in.exit();
    return container;
  }

  void writeCount(int count, int declaredMax, WireWriter out) {
    out.writeCount(count, declaredMax);
  }

  int readCount(int declaredMax, WireReader in) {
    return in.readCount(declaredMax, elementBits());
  }
}
