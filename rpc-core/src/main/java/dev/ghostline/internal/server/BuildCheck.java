package dev.ghostline.internal.server;

import static java.util.Objects.requireNonNull;

import dev.ghostline.internal.io.BitReader;
import dev.ghostline.internal.io.BitWriter;
import dev.ghostline.internal.link.lane.Message;
import dev.ghostline.internal.schema.BuildCatalog;
import dev.ghostline.internal.schema.BuildOffer;
import dev.ghostline.internal.schema.Manifest;
import dev.ghostline.internal.schema.PeerBuild;
import dev.ghostline.internal.schema.TypeTable;
import dev.ghostline.internal.state.model.Dialect;
import dev.ghostline.net.DisconnectReason;

/** The part of a login that finds out which build the client has, and answers it. */
final class BuildCheck {
  private final ServerLoop server;
  private final TypeTable types;
  private final BuildCatalog catalog;

  BuildCheck(ServerLoop server, ServerSettings settings) {
    this.server = server;
    types = settings.types();
    catalog = settings.builds();
  }

  /** Gives a connection its build; or turns it away, and returns false. */
  boolean identify(ServerConnection connection, long fullHash, BitReader restOfLogin) {
    if (fullHash == types.fullHash()) {
      connection.build = catalog.own();
      return true;
    }
    BuildOffer offer = BuildOffer.read(restOfLogin);
    connection.build = catalog.find(offer);
    if (connection.build == null) {
      refuse(connection, catalog.manifestFor(offer));
      return false;
    }
    BitWriter dialect = writeDialect(server.scratch.clear(), connection);
    if (dialect.byteLength() > connection.terms().sendBytes()) {
      connection.close(
          DisconnectReason.Kind.LIMIT_EXCEEDED,
          "the list of the classes that differ is over this client's limit on a message");
    }
    return connection.isOpen();
  }

  /**
   * The client compares the manifest with its own classes, and says goodbye with the difference.
   */
  private void refuse(ServerConnection connection, Manifest manifest) {
    BitWriter body = manifest.write(server.scratch.clear());
    if (body.byteLength() > connection.terms().sendBytes()) {
      manifest.shortened().write(body.clear());
    }
    connection.link.lanes().write(Message.MANIFEST, 0, body);
    server.backlogs.check(connection);
  }

  /** Adds the end of an ACCEPT, which a client of the server's own build does without. */
  BitWriter writeDialect(BitWriter out, ServerConnection connection) {
    PeerBuild build = requireNonNull(connection.build);
    if (!build.isOwn()) {
      Dialect.write(out, types, server.distribution.replicator.frame.layouts, build);
    }
    return out;
  }
}
