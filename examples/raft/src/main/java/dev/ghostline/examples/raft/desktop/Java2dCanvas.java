package dev.ghostline.examples.raft.desktop;

import dev.ghostline.examples.raft.view.Canvas;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayDeque;
import java.util.Deque;

/** One frame's canvas on Java2D. */
final class Java2dCanvas implements Canvas {
  private static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 1);

  private final Graphics2D graphics;
  private final int width;
  private final int height;
  private final Deque<AffineTransform> pushed = new ArrayDeque<>();

  Java2dCanvas(Graphics2D graphics, int width, int height) {
    this.graphics = graphics;
    this.width = width;
    this.height = height;
    graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public int height() {
    return height;
  }

  @Override
  public void push(float x, float y, float angle, float scale) {
    pushed.push(graphics.getTransform());
    graphics.translate(x, y);
    graphics.rotate(angle);
    graphics.scale(scale, scale);
  }

  @Override
  public void pop() {
    graphics.setTransform(pushed.pop());
  }

  @Override
  public void box(float x, float y, float boxWidth, float boxHeight, int colour) {
    graphics.setColor(new Color(colour, true));
    graphics.fill(new Rectangle2D.Float(x - boxWidth / 2, y - boxHeight / 2, boxWidth, boxHeight));
  }

  @Override
  public void disc(float x, float y, float radius, int colour) {
    graphics.setColor(new Color(colour, true));
    graphics.fill(new Ellipse2D.Float(x - radius, y - radius, 2 * radius, 2 * radius));
  }

  @Override
  public void text(String text, float x, float y, float size, int colour) {
    graphics.setColor(new Color(colour, true));
    graphics.setFont(FONT.deriveFont(size));
    graphics.drawString(text, x - graphics.getFontMetrics().stringWidth(text) / 2f, y);
  }
}
