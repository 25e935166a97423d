/** Creates, finds and joins games, on a LAN or through a lobby service. */
@SuppressWarnings("module") // The modules of the qualified exports are built after this one.
module dev.ghostline.sessions {
  requires transitive dev.ghostline;
  requires org.slf4j;

  exports dev.ghostline.sessions;
  exports dev.ghostline.sessions.http;
  exports dev.ghostline.sessions.testing;
  exports dev.ghostline.sessions.internal to
      dev.ghostline.fleet,
      dev.ghostline.steam;
  exports dev.ghostline.sessions.internal.nat to
      dev.ghostline.fleet;
  exports dev.ghostline.sessions.internal.stun to
      dev.ghostline.fleet;
}
