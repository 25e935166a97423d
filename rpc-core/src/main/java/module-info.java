/** Actors, routing, replication and the protocol, with no sockets or threads. */
@SuppressWarnings({
  "requires-automatic", // fastutil-core has a stable name, but no descriptor.
  "module" // The modules of the qualified export are built after this one.
})
module dev.ghostline {
  requires transitive dev.ghostline.annotation;
  requires transitive org.jspecify;
  requires it.unimi.dsi.fastutil.core;
  requires org.slf4j;
  requires static org.bouncycastle.provider;

  exports dev.ghostline;
  exports dev.ghostline.collection;
  exports dev.ghostline.marshal;
  exports dev.ghostline.net;
  exports dev.ghostline.spi;
  exports dev.ghostline.testing;
  exports dev.ghostline.internal.bridge to
      dev.ghostline.archive;
  exports dev.ghostline.internal.call to
      dev.ghostline.archive;
  exports dev.ghostline.internal.client to
      dev.ghostline.archive;
  exports dev.ghostline.internal.description to
      dev.ghostline.archive;
  exports dev.ghostline.internal.endpoint to
      dev.ghostline.archive;
  exports dev.ghostline.internal.handshake to
      dev.ghostline.archive;
  exports dev.ghostline.internal.interest to
      dev.ghostline.archive;
  exports dev.ghostline.internal.io to
      dev.ghostline.archive,
      dev.ghostline.fleet,
      dev.ghostline.sessions;
  exports dev.ghostline.internal.keep to
      dev.ghostline.archive;
  exports dev.ghostline.internal.link to
      dev.ghostline.archive;
  exports dev.ghostline.internal.link.lane to
      dev.ghostline.archive;
  exports dev.ghostline.internal.link.packet to
      dev.ghostline.sessions;
  exports dev.ghostline.internal.observe to
      dev.ghostline.archive;
  exports dev.ghostline.internal.platform to
      dev.ghostline.archive,
      dev.ghostline.fleet,
      dev.ghostline.sessions;
  exports dev.ghostline.internal.schema to
      dev.ghostline.archive;
  exports dev.ghostline.internal.server to
      dev.ghostline.archive;
  exports dev.ghostline.internal.state.capture to
      dev.ghostline.archive;
  exports dev.ghostline.internal.state.codec to
      dev.ghostline.archive;
  exports dev.ghostline.internal.state.model to
      dev.ghostline.archive;
  exports dev.ghostline.internal.state.receive to
      dev.ghostline.archive;
  exports dev.ghostline.internal.store to
      dev.ghostline.archive;
  exports dev.ghostline.internal.util to
      dev.ghostline.archive,
      dev.ghostline.sessions;
  exports dev.ghostline.internal.world to
      dev.ghostline.archive;
}
