package dev.ghostline.tests.fuzz;

import dev.ghostline.Schema;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The handshake between different builds, and the game after it. The input's first byte chooses
 * whether the client is accepted or turned away, and which direction the rest replaces.
 */
final class BuildsTarget implements FuzzTarget {
  private final List<PacketTarget> stages =
      Stream.of(PatchScript.OLDER, Schema.of().withMod("pets").withVersion("3"))
          .map(PatchScript::new)
          .flatMap(
              script -> Stream.of(new PacketTarget(script, true), new PacketTarget(script, false)))
          .toList();

  @Override
  public List<byte[]> seeds() {
    List<byte[]> seeds = new ArrayList<>();
    for (int stage = 0; stage < stages.size(); stage++) {
      for (byte[] packets : stages.get(stage).seeds()) {
        seeds.add(ByteBuffer.allocate(1 + packets.length).put((byte) stage).put(packets).array());
      }
    }
    return seeds;
  }

  @Override
  public boolean run(byte[] input) {
    return input.length > 0
        && stages
            .get(Math.floorMod(input[0], stages.size()))
            .run(Arrays.copyOfRange(input, 1, input.length));
  }
}
