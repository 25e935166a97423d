/** Actors, routing, replication and the protocol, with no sockets or threads. */
@SuppressWarnings("requires-automatic") // fastutil-core has a stable name, but no descriptor.
module dev.ghostline {
  requires transitive dev.ghostline.annotation;
  requires transitive org.jspecify;
  requires it.unimi.dsi.fastutil.core;
  requires org.slf4j;

  exports dev.ghostline;
  exports dev.ghostline.collection;
  exports dev.ghostline.marshal;
  exports dev.ghostline.net;
  exports dev.ghostline.spi;
  exports dev.ghostline.testing;
}
