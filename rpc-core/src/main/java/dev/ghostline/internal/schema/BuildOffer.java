package dev.ghostline.internal.schema;

import dev.ghostline.internal.description.Description;
import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import java.util.ArrayList;
import java.util.List;

/**
 * What a client says of its build after its login, if that is not exactly the server's.
 *
 * <pre>
 * hash of the game's classes:64 | var count | hash of a mod:64 ...
 * </pre>
 */
public record BuildOffer(long gameHash, List<Long> modHashes) {
  public static BuildOffer of(TypeTable table) {
    return new BuildOffer(table.hash(), table.modHashes());
  }

  public void write(BitWriter out) {
    out.write(gameHash, Long.SIZE);
    out.writeVar(modHashes.size());
    modHashes.forEach(hash -> out.write(hash, Long.SIZE));
  }

  public static BuildOffer read(BitReader in) {
    long gameHash = in.read(Long.SIZE);
    List<Long> modHashes = new ArrayList<>();
    for (int left = in.readVar(Description.MOST_MODS); left > 0; left--) {
      modHashes.add(in.read(Long.SIZE));
    }
    return new BuildOffer(gameHash, modHashes);
  }
}
