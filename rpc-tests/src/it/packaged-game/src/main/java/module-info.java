/** It exports and opens nothing. */
module bank {
  requires dev.ghostline.gameplay;
  requires dev.ghostline.inspector;
  requires dev.ghostline.netty;
  requires org.joml;
  requires static lombok;
}
