/** The server side of many games: a Redis directory, a lobby service, tickets and Agones. */
@SuppressWarnings("requires-automatic") // Jedis has a stable name, but no descriptor.
module dev.ghostline.fleet {
  requires transitive dev.ghostline.sessions;
  requires com.nimbusds.jose.jwt;
  requires jdk.httpserver;
  requires org.apache.commons.pool2;
  requires org.slf4j;
  requires redis.clients.jedis;
  requires static transitive dev.ghostline.archive;

  exports dev.ghostline.fleet;
  exports dev.ghostline.fleet.testing;
}
