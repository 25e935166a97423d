package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.utils.Disposable;

/** Flat shapes and plain text, 720 units high whatever the window's size, with y up. */
final class Canvas implements Disposable {
  static final float HEIGHT = 720;

  private final SpriteBatch batch = new SpriteBatch();
  private final BitmapFont font = new BitmapFont();
  private final GlyphLayout layout = new GlyphLayout();
  private final Texture white;

  Canvas() {
    Pixmap pixel = new Pixmap(1, 1, Pixmap.Format.RGBA8888);
    pixel.drawPixel(0, 0, -1);
    white = new Texture(pixel);
    pixel.dispose();
    font.getRegion()
        .getTexture()
        .setFilter(Texture.TextureFilter.Linear, Texture.TextureFilter.Linear);
  }

  float width() {
    return HEIGHT * Gdx.graphics.getWidth() / Math.max(1, Gdx.graphics.getHeight());
  }

  void begin() {
    Gdx.gl.glDisable(GL20.GL_DEPTH_TEST);
    Gdx.gl.glDisable(GL20.GL_CULL_FACE);
    batch.getProjectionMatrix().setToOrtho2D(0, 0, width(), HEIGHT);
    batch.begin();
  }

  /** Draws what follows this much higher. */
  void shift(float up) {
    batch.setTransformMatrix(batch.getTransformMatrix().cpy().setToTranslation(0, up, 0));
  }

  void end() {
    batch.end();
  }

  void rect(float x, float y, float width, float height, Color color) {
    batch.setColor(color);
    batch.draw(white, x, y, width, height);
  }

  /** A stroke that points away from the middle, at an angle in degrees, between two distances. */
  void spoke(float degrees, float from, float to, float thickness, Color color) {
    batch.setColor(color);
    batch.draw(
        white,
        width() / 2 + from,
        (HEIGHT - thickness) / 2,
        -from,
        thickness / 2,
        to - from,
        thickness,
        1,
        1,
        degrees,
        0,
        0,
        1,
        1,
        false,
        false);
  }

  /** Draws one line, centered on {@code y}, and returns its width. */
  float text(String text, float x, float y, float scale, Color color, int align) {
    font.getData().setScale(scale);
    float top = y + font.getCapHeight() / 2;
    font.setColor(Palette.PANEL);
    font.draw(batch, text, x + 1, top - 1, 0, align, false);
    layout.setText(font, text, color, 0, align, false);
    font.draw(batch, layout, x, top);
    return layout.width;
  }

  /** The text, or as much of its start as fits in that width. */
  String fit(String text, float width) {
    String shown = text;
    for (int end = text.length(); end > 0 && widthOf(shown) > width; end = end * 9 / 10) {
      shown = text.substring(0, end) + "...";
    }
    return shown;
  }

  float widthOf(String text) {
    font.getData().setScale(1);
    layout.setText(font, text);
    return layout.width;
  }

  @Override
  public void dispose() {
    batch.dispose();
    font.dispose();
    white.dispose();
  }
}
