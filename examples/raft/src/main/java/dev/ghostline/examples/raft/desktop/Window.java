package dev.ghostline.examples.raft.desktop;

import dev.ghostline.NetClient;
import dev.ghostline.World;
import dev.ghostline.examples.raft.rules.Controls;
import dev.ghostline.examples.raft.view.Key;
import dev.ghostline.examples.raft.view.Keyboard;
import dev.ghostline.examples.raft.view.Scene;
import java.awt.Dimension;
import java.awt.Frame;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.GraphicsEnvironment;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.awt.event.WindowAdapter;
import java.awt.event.WindowEvent;
import java.awt.image.BufferedImage;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/** A window that ticks and draws one client on the calling thread. */
public final class Window implements AutoCloseable {
  private static final int FRAMES_PER_SECOND = 60;

  private final Keyboard keyboard = new Keyboard();

  /** From AWT's thread to the game's. */
  private final Queue<Consumer<NetClient>> events = new ConcurrentLinkedQueue<>();

  private final Frame frame;
  private final java.awt.Canvas surface = new java.awt.Canvas();
  private BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
  private boolean hasQuit;

  /** Opens it. */
  public Window() {
    if (GraphicsEnvironment.isHeadless()) {
      throw new IllegalStateException(
          "There is no display for a window. The command bots needs none");
    }
    surface.setPreferredSize(new Dimension(960, 640));
    surface.setIgnoreRepaint(true);
    frame = new Frame("Raft");
    // Or AWT keeps Tab to itself.
    surface.setFocusTraversalKeysEnabled(false);
    listen();
    frame.add(surface);
    frame.pack();
    frame.setVisible(true);
    surface.requestFocus();
  }

  private void listen() {
    surface.addKeyListener(
        new KeyAdapter() {
          @Override
          public void keyPressed(KeyEvent event) {
            forward(event, keyboard::press);
          }

          @Override
          public void keyReleased(KeyEvent event) {
            forward(event, keyboard::release);
          }
        });
    frame.addWindowListener(
        new WindowAdapter() {
          @Override
          public void windowDeactivated(WindowEvent event) {
            events.add(client -> keyboard.releaseAll());
          }

          @Override
          public void windowClosing(WindowEvent event) {
            events.add(Window.this::quit);
          }
        });
  }

  private void forward(KeyEvent event, Consumer<Key> handler) {
    Key key =
        switch (event.getKeyCode()) {
          case KeyEvent.VK_W, KeyEvent.VK_UP -> Key.UP;
          case KeyEvent.VK_S, KeyEvent.VK_DOWN -> Key.DOWN;
          case KeyEvent.VK_A, KeyEvent.VK_LEFT -> Key.LEFT;
          case KeyEvent.VK_D, KeyEvent.VK_RIGHT -> Key.RIGHT;
          case KeyEvent.VK_E -> Key.SIT;
          case KeyEvent.VK_SPACE -> Key.DIG;
          case KeyEvent.VK_F -> Key.THROW;
          case KeyEvent.VK_Q -> Key.STOW;
          case KeyEvent.VK_R -> Key.TAKE;
          case KeyEvent.VK_TAB -> Key.NEXT_ITEM;
          default -> null;
        };
    if (key != null) {
      events.add(client -> handler.accept(key));
    } else if (event.getKeyCode() == KeyEvent.VK_ESCAPE) {
      events.add(this::quit);
    }
  }

  private void quit(NetClient client) {
    hasQuit = true;
    client.close();
  }

  /** Changes what its title bar says. */
  public void setTitle(String title) {
    frame.setTitle(title);
  }

  /** What the client is to be built with. */
  public Controls controls() {
    return keyboard;
  }

  /** Plays until the client closes, and returns whether that was the player's wish. */
  public boolean play(NetClient client) {
    client.run(
        FRAMES_PER_SECOND,
        () -> {
          draw(client.world());
          while (!events.isEmpty()) {
            events.remove().accept(client);
          }
        });
    return hasQuit;
  }

  private void draw(World world) {
    int width = Math.max(1, surface.getWidth());
    int height = Math.max(1, surface.getHeight());
    if (image.getWidth() != width || image.getHeight() != height) {
      image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    }
    Graphics2D graphics = image.createGraphics();
    Scene.draw(new Java2dCanvas(graphics, width, height), world, keyboard);
    graphics.dispose();
    Graphics screen = surface.getGraphics();
    screen.drawImage(image, 0, 0, null);
    screen.dispose();
    surface.getToolkit().sync();
  }

  @Override
  public void close() {
    frame.dispose();
  }
}
