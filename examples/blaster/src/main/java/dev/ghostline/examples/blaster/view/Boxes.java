package dev.ghostline.examples.blaster.view;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Mesh;
import com.badlogic.gdx.graphics.VertexAttribute;
import com.badlogic.gdx.graphics.glutils.ShaderProgram;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import com.badlogic.gdx.utils.ScreenUtils;
import dev.ghostline.examples.blaster.body.Part;
import dev.ghostline.examples.blaster.level.Block;
import dev.ghostline.examples.blaster.level.Level;
import dev.ghostline.gameplay.rewind.Pose;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Draws the one shape that the game has. */
final class Boxes implements Disposable {
  /** How a box's faces are filled. The shader knows them by these numbers. */
  enum Finish {
    LIT(0),
    TILED(1),
    GLOWING(2),
    OUTLINE(3);

    private final int code;

    Finish(int code) {
      this.code = code;
    }
  }

  static final Quaternionfc UPRIGHT = new Quaternionf();

  private final ShaderProgram shader =
      new ShaderProgram(
          Gdx.files.classpath("blaster/box.vert"), Gdx.files.classpath("blaster/box.frag"));
  private final Mesh cube = cube();
  private final float[] matrix = new float[16];
  private final Vector3f center = new Vector3f();
  private final Vector3f size = new Vector3f();
  private final Quaternionf turn = new Quaternionf();

  Boxes() {
    if (!shader.isCompiled()) {
      throw new GdxRuntimeException("the shader does not compile: " + shader.getLog());
    }
  }

  private static Mesh cube() {
    int[][] corners = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    float[] vertices = new float[6 * corners.length * 6];
    int at = 0;
    for (int face = 0; face < 6; face++) {
      int axis = face / 2;
      int side = face % 2 * 2 - 1;
      for (int[] corner : corners) {
        vertices[at + axis] = side / 2f;
        vertices[at + (axis + 1) % 3] = side * corner[0] / 2f;
        vertices[at + (axis + 2) % 3] = corner[1] / 2f;
        vertices[at + 3 + axis] = side;
        at += 6;
      }
    }
    return new Mesh(
            true, vertices.length / 6, 0, VertexAttribute.Position(), VertexAttribute.Normal())
        .setVertices(vertices);
  }

  /** Clears the window, and starts a frame. */
  void begin(Lens lens) {
    Gdx.gl.glViewport(0, 0, Gdx.graphics.getBackBufferWidth(), Gdx.graphics.getBackBufferHeight());
    ScreenUtils.clear(Palette.SKY, true);
    Gdx.gl.glEnable(GL20.GL_DEPTH_TEST);
    Gdx.gl.glEnable(GL20.GL_CULL_FACE);
    Gdx.gl.glEnable(GL20.GL_BLEND);
    Gdx.gl.glBlendFunc(GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA);
    shader.bind();
    shader.setUniformMatrix4fv("u_camera", lens.matrix().get(matrix), 0, matrix.length);
    shader.setUniformf("u_sky", Palette.SKY);
  }

  /** What is drawn from now on covers all that was drawn before. */
  void toFront() {
    Gdx.gl.glClear(GL20.GL_DEPTH_BUFFER_BIT);
  }

  void draw(
      Vector3fc at,
      Quaternionfc rotation,
      float width,
      float height,
      float depth,
      Color color,
      Finish finish) {
    shader.setUniformf("u_center", at.x(), at.y(), at.z());
    shader.setUniformf("u_rotation", rotation.x(), rotation.y(), rotation.z(), rotation.w());
    shader.setUniformf("u_size", width, height, depth);
    shader.setUniformf("u_color", color);
    shader.setUniformi("u_finish", finish.code);
    cube.render(shader, GL20.GL_TRIANGLES);
  }

  void part(Pose pose, Part part, Color color, Finish finish) {
    Part.SKELETON.dimensions(part.box(), size);
    draw(
        pose.center(part.box(), center),
        pose.rotation(part.box(), turn),
        size.x,
        size.y,
        size.z,
        color,
        finish);
  }

  void beam(Vector3fc from, Vector3fc to, float width, Color color) {
    float length = to.sub(from, size).length();
    if (length > 0) {
      turn.rotationTo(0, 0, 1, size.x, size.y, size.z);
      draw(from.lerp(to, 0.5f, center), turn, width, width, length, color, Finish.GLOWING);
    }
  }

  void level(Level level) {
    // The floor last, so that what hides it saves the work of filling it.
    for (int i = level.blocks().size() - 1; i >= 0; i--) {
      Block block = level.blocks().get(i);
      size.set(
          block.maxX() - block.minX(), block.maxY() - block.minY(), block.maxZ() - block.minZ());
      center.set(block.minX(), block.minY(), block.minZ()).fma(0.5f, size);
      Color color =
          block.maxY() == 0 ? Palette.FLOOR : block.maxY() > 2 ? Palette.WALL : Palette.CRATE;
      draw(center, UPRIGHT, size.x, size.y, size.z, color, Finish.TILED);
    }
  }

  @Override
  public void dispose() {
    shader.dispose();
    cube.dispose();
  }
}
