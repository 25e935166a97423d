package dev.ghostline.spi;

import dev.ghostline.internal.description.ValueType;
import dev.ghostline.internal.io.MalformedException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Text as a length and UTF-8. Half of a surrogate pair becomes '?', as it does in the JDK. */
final class StringCodec extends Codec<String> {
  private final int maxLength;

  StringCodec(int maxLength) {
    this.maxLength = maxLength;
  }

  /**
   * Encodes by hand, because {@code getBytes} would allocate each time that a property is polled.
   */
  @Override
  void writeValue(String value, WireWriter out) {
    int length = 0;
    for (int i = 0; i < value.length(); ) {
      int codePoint = codePointAt(value, i);
      length += utf8Length(codePoint);
      i += Character.charCount(codePoint);
    }
    out.writeLength(length, maxLength);
    for (int i = 0; i < value.length(); ) {
      int codePoint = codePointAt(value, i);
      int following = utf8Length(codePoint) - 1;
      int lead = following == 0 ? 0 : 0xFF80 >> following & 0xFF;
      out.putBits(lead | codePoint >> (6 * following), 8);
      while (following-- > 0) {
        out.putBits(0x80 | (codePoint >> (6 * following) & 0x3F), 8);
      }
      i += Character.charCount(codePoint);
    }
  }

  private static int codePointAt(String text, int index) {
    int codePoint = text.codePointAt(index);
    return codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE
        ? '?'
        : codePoint;
  }

  private static int utf8Length(int codePoint) {
    return codePoint < 0x80 ? 1 : codePoint < 0x800 ? 2 : codePoint < 0x10000 ? 3 : 4;
  }

  @Override
  public String read(WireReader in) {
    byte[] bytes = in.takeBytes(in.readLength(maxLength, 8));
    String text = new String(bytes, StandardCharsets.UTF_8);
    // A bad byte would turn into three, and could carry the text past its @MaxLength.
    MalformedException.check(
        text.indexOf('\uFFFD') < 0 || Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8)),
        "a string is not UTF-8");
    return text;
  }

  @Override
  ValueType describe(Shape shape) {
    return new ValueType.Text(maxLength);
  }
}
