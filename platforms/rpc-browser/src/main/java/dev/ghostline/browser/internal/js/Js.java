package dev.ghostline.browser.internal.js;

import org.jspecify.annotations.Nullable;
import org.teavm.jso.JSBody;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;

/** The functions of {@code ghostline.js} and of the browser. Arrays are copied both ways. */
public final class Js {
  @JSFunctor
  public interface Task extends JSObject {
    void run();
  }

  @JSFunctor
  public interface Tick extends JSObject {
    /** Returns whether to go on. */
    boolean run(boolean isDrawn);
  }

  @JSFunctor
  public interface Answer extends JSObject {
    /** Status 0 stands for no answer, and the body then says why. */
    void accept(int status, String body);
  }

  private Js() {}

  @JSBody(params = "data", script = "return __ghostline.sha256(data);")
  public static native byte[] sha256(byte[] data);

  @JSBody(
      params = {"key", "data"},
      script = "return __ghostline.hmac(key, data);")
  public static native byte[] hmac(byte[] key, byte[] data);

  @JSBody(
      params = {"secret", "peer"},
      script = "return __ghostline.agree(secret, peer);")
  public static native byte @Nullable [] agree(byte[] secret, byte[] peer);

  @JSBody(
      params = {"key", "iv", "header", "plain"},
      script = "return __ghostline.seal(key, iv, header, plain);")
  public static native byte[] seal(byte[] key, byte[] iv, byte[] header, byte[] plain);

  @JSBody(
      params = {"key", "iv", "header", "sealed"},
      script = "return __ghostline.open(key, iv, header, sealed);")
  public static native byte @Nullable [] open(byte[] key, byte[] iv, byte[] header, byte[] sealed);

  @JSBody(
      params = {"url", "tries"},
      script = "return new __ghostline.Link(url, tries);")
  public static native Link newLink(String url, boolean triesWebTransport);

  @JSBody(params = "tick", script = "__ghostline.everyFrame(tick);")
  public static native void everyFrame(Tick tick);

  @JSBody(
      params = {"method", "url", "token", "answer"},
      script = "__ghostline.request(method, url, token, answer);")
  public static native void request(String method, String url, String token, Answer answer);

  @JSBody(
      params = {"task", "millis"},
      script = "return setInterval(task, millis);")
  public static native int setInterval(Task task, int millis);

  @JSBody(
      params = {"task", "millis"},
      script = "return setTimeout(task, millis);")
  public static native int setTimeout(Task task, int millis);

  /** Ends either kind. */
  @JSBody(params = "timer", script = "clearTimeout(timer);")
  public static native void clearTimer(int timer);

  /** Without its query and fragment; empty if the text is no URL. */
  @JSBody(
      params = "url",
      script =
          "try { var to = new URL(url, location.href); return to.origin + to.pathname; } catch (e)"
              + " { return ''; }")
  public static native String absoluteUrl(String url);

  @JSBody(params = "url", script = "return new URL(url).hostname;")
  public static native String hostOf(String url);

  @JSBody(
      params = {"level", "text"},
      script = "console[level]('%s', text);")
  public static native void log(String level, String text);
}
