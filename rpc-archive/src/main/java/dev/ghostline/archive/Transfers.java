package dev.ghostline.archive;

import static java.util.Objects.requireNonNull;

import dev.ghostline.Admission;
import dev.ghostline.NetServer;
import dev.ghostline.PlayerController;
import dev.ghostline.World;
import dev.ghostline.archive.internal.transfer.Border;
import dev.ghostline.archive.internal.vault.Vault;
import dev.ghostline.archive.storage.ArchiveException;
import dev.ghostline.archive.storage.Claims;
import dev.ghostline.internal.world.Part;
import dev.ghostline.net.ServerIdentity;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Moves players, with their own things, between servers that share a secret and their {@link
 * Claims}. Whichever process dies and whichever message is lost, at most one of them has the
 * things. Game thread.
 */
public final class Transfers {
  private static final int LEAST_SECRET_BYTES = 32;

  private final World world;
  private final Border border;

  private Transfers(World world, Border border) {
    this.world = world;
    this.border = border;
  }

  /**
   * Lets a server send players away and take them in. Its world must have an {@link Autosave} and
   * {@link PlayerSaves}.
   *
   * @param secret at least 32 random bytes, the same on every server and on no client
   */
  public static Transfers open(NetServer server, Claims claims, byte[] secret) {
    if (secret.length < LEAST_SECRET_BYTES) {
      throw new IllegalArgumentException(
          "The secret needs at least " + LEAST_SECRET_BYTES + " bytes, but has " + secret.length);
    }
    return new Transfers(
        server.world(), new Border(Vault.of(server.world()), requireNonNull(claims), secret));
  }

  /**
   * Moves a player. They play on while their client asks the target for a place, and if there is
   * none, nothing has changed. Otherwise they leave with {@code TRANSFERRED}.
   *
   * @param target as the client can reach it. A wildcard address stands for the host at which it
   *     reaches this server.
   * @param key the target's, which the client pins; null between plaintext servers
   * @return completes on the game thread when the target has their things. Otherwise it fails with
   *     an {@link ArchiveException} that says why, and where those are.
   * @throws IllegalArgumentException if the player is in another world
   */
  public CompletableFuture<Void> send(
      PlayerController player, InetSocketAddress target, @Nullable ServerIdentity key) {
    if (player.world() != world) {
      throw new IllegalArgumentException(player + " is not in this server's world");
    }
    return border.send(requireNonNull(Part.of(player).entity().owningPlayer()), target, key);
  }

  /**
   * Decides on those who arrive, by their identity, as {@code preLogin} does on a login. That is
   * not asked for them. By default all are admitted, with no {@linkplain
   * PlayerController#admittedWith value}.
   */
  public void preArrival(Function<String, ? extends CompletionStage<Admission>> hook) {
    requireNonNull(hook);
    border.setPreArrival(hook::apply);
  }

  /**
   * Lets a player log in again whose things are frozen here, or have moved away. It is for an
   * operator who has looked at the other server.
   *
   * @param withThings whether frozen things are theirs again. If the other server has them too,
   *     that doubles them. Otherwise the player starts afresh here.
   * @return completes on the game thread, with whether there was such a player. It fails while they
   *     are arriving, or their claim cannot be reached, and if the server closes first.
   */
  public CompletableFuture<Boolean> release(String identity, boolean withThings) {
    return border.release(requireNonNull(identity), withThings);
  }
}
