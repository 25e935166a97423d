package dev.ghostline.examples.raft.view;

/**
 * All that the game draws with. A browser's 2D context has each of these. Colours are 0xAARRGGBB.
 */
public interface Canvas {
  /** In pixels, which are the units until the first {@link #push}. */
  int width();

  int height();

  /** Moves the origin, then turns and scales the axes, until the matching {@link #pop}. */
  void push(float x, float y, float angle, float scale);

  void pop();

  /** Fills a rectangle about its middle. */
  void box(float x, float y, float width, float height, int colour);

  void disc(float x, float y, float radius, int colour);

  /** Draws one line of plain text, centred on x and with its baseline at y. */
  void text(String text, float x, float y, float size, int colour);
}
