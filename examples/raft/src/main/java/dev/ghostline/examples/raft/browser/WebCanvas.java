package dev.ghostline.examples.raft.browser;

import dev.ghostline.examples.raft.view.Canvas;
import java.util.HashMap;
import java.util.Map;
import org.teavm.jso.browser.Window;
import org.teavm.jso.canvas.CanvasRenderingContext2D;
import org.teavm.jso.dom.html.HTMLCanvasElement;

/** The game's canvas on a page's 2D context. */
final class WebCanvas implements Canvas {
  /** The panels need this much, so a smaller window shows everything smaller. */
  private static final double LEAST_SIDE = 420;

  private final HTMLCanvasElement element;
  private final CanvasRenderingContext2D context;
  private final Map<Integer, String> styles = new HashMap<>();
  private double pixelsPerUnit = 1;

  WebCanvas(HTMLCanvasElement element) {
    this.element = element;
    context = (CanvasRenderingContext2D) element.getContext("2d");
  }

  /** Follows the window's size and the screen's density. */
  void beginFrame() {
    double density = Window.current().getDevicePixelRatio();
    int across = Math.max(1, (int) (element.getClientWidth() * density));
    int down = Math.max(1, (int) (element.getClientHeight() * density));
    if (element.getWidth() != across || element.getHeight() != down) {
      element.setWidth(across);
      element.setHeight(down);
    }
    pixelsPerUnit = Math.min(density, Math.min(across, down) / LEAST_SIDE);
    context.setTransform(pixelsPerUnit, 0, 0, pixelsPerUnit, 0, 0);
    context.setTextAlign("center");
  }

  @Override
  public int width() {
    return (int) Math.ceil(element.getWidth() / pixelsPerUnit);
  }

  @Override
  public int height() {
    return (int) Math.ceil(element.getHeight() / pixelsPerUnit);
  }

  @Override
  public void push(float x, float y, float angle, float scale) {
    context.save();
    context.translate(x, y);
    context.rotate(angle);
    context.scale(scale, scale);
  }

  @Override
  public void pop() {
    context.restore();
  }

  @Override
  public void box(float x, float y, float width, float height, int colour) {
    fillWith(colour);
    context.fillRect(x - width / 2, y - height / 2, width, height);
  }

  @Override
  public void disc(float x, float y, float radius, int colour) {
    fillWith(colour);
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }

  @Override
  public void text(String text, float x, float y, float size, int colour) {
    fillWith(colour);
    context.setFont((int) size + "px sans-serif");
    context.fillText(text, x, y);
  }

  /** CSS has the alpha last. */
  private void fillWith(int colour) {
    context.setFillStyle(
        styles.computeIfAbsent(
            colour, argb -> String.format("#%08x", Integer.rotateLeft(argb, 8))));
  }
}
