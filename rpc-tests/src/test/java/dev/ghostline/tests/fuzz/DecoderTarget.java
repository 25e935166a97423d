package dev.ghostline.tests.fuzz;

import dev.ghostline.internal.io.MalformedException;
import dev.ghostline.internal.world.BitsReader;
import dev.ghostline.internal.world.BitsWriter;
import dev.ghostline.internal.world.Part;
import dev.ghostline.spi.Property;
import dev.ghostline.spi.ValueRules;
import dev.ghostline.testing.SimulatedGame;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Generated decoders, under the rules for a client's values. One may refuse its input; what it
 * accepts must encode again, to bytes that decode to the same.
 */
@SuppressWarnings("deprecation") // It drives the stubs as the engine does.
final class DecoderTarget implements FuzzTarget {
  private static final ValueRules RULES = new ValueRules(true, 4096, 32);

  private final Subject subject =
      new SimulatedGame(Subject.SCHEMA).server().world().spawn(Subject.class);
  private final Part part = Part.of(subject);
  private final List<Property> properties =
      part.type().properties().stream()
          .filter(property -> property.kind() != Property.Kind.COLLECTION)
          .toList();

  private final class Reader extends BitsReader {
    Reader(byte[] bytes) {
      bits.wrap(bytes, 1, bytes.length - 1);
      restart(RULES);
    }

    @Override
    protected Part resolve(long id, boolean nullable) {
      return id == 0 ? null : part;
    }
  }

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (int n = 0; n < 3; n++) {
      subject.everything = Subject.Everything.sample(n, n == 0 ? null : subject);
      IntStream.range(0, properties.size()).mapToObj(this::encode).forEach(seeds::add);
    }
    return seeds;
  }

  private byte[] encode(int property) {
    BitsWriter out = new BitsWriter(part.entity().scene()).start(RULES);
    out.bits.write(property, Byte.SIZE);
    properties.get(property).write(subject, out);
    return out.bits.toByteArray();
  }

  @Override
  public boolean run(byte[] input) {
    if (input.length == 0) {
      return false;
    }
    int property = Math.floorMod(input[0], properties.size());
    try {
      properties.get(property).read(subject, new Reader(input));
    } catch (MalformedException refused) {
      return false;
    } catch (IllegalArgumentException e) {
      if (e.getMessage().contains("share one hash code")) {
        return false;
      }
      throw e;
    }
    byte[] once = encode(property);
    properties.get(property).read(subject, new Reader(once));
    if (!Arrays.equals(once, encode(property))) {
      throw new AssertionError(properties.get(property) + " changed on its way through the codec");
    }
    return true;
  }
}
