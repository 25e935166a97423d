package dev.ghostline.web.internal;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLConnection;
import java.nio.ByteBuffer;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/**
 * A file of the game's page. It lies off the heap, so that a socket can take it with no copy.
 * Immutable.
 */
public final class PageFile {
  /** An empty segment, one of dots, or a backslash: browsers rewrite such a path. */
  private static final Pattern NEVER_ASKED_FOR = Pattern.compile("(^|/)\\.{0,2}(/|$)|\\\\");

  private final String type;
  private final ByteBuffer plain;
  private final ByteBuffer packed;

  private PageFile(String type, byte[] plain, byte[] packed) {
    this.type = type;
    this.plain = ByteBuffer.allocateDirect(plain.length).put(plain).flip();
    this.packed = ByteBuffer.allocateDirect(packed.length).put(packed).flip();
  }

  public static PageFile read(String name, URL source) {
    if (NEVER_ASKED_FOR.matcher(name).find() || Multiplexer.PATH.equals("/" + name)) {
      throw new IllegalArgumentException(
          "A file's name looks like game.wasm or art/boat.png, and not \"" + name + '"');
    }
    try (InputStream in = source.openStream()) {
      byte[] content = in.readAllBytes();
      ByteArrayOutputStream packed = new ByteArrayOutputStream();
      try (OutputStream out = new GZIPOutputStream(packed)) {
        out.write(content);
      }
      return new PageFile(typeOf(name), content, packed.toByteArray());
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read " + name + " from " + source + ": " + e, e);
    }
  }

  /** Browsers insist on these three, which not every JDK knows. */
  private static String typeOf(String name) {
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "css" -> "text/css";
      case "wasm" -> "application/wasm";
      case "js", "mjs" -> "text/javascript";
      default ->
          requireNonNullElse(
              URLConnection.guessContentTypeFromName(name), "application/octet-stream");
    };
  }

  HttpResponse head(boolean gzipped) {
    HttpResponse response = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, type)
        .set(HttpHeaderNames.CONTENT_LENGTH, (gzipped ? packed : plain).remaining())
        .set(HttpHeaderNames.CACHE_CONTROL, "no-cache")
        .set(HttpHeaderNames.VARY, HttpHeaderNames.ACCEPT_ENCODING)
        .set("x-content-type-options", "nosniff");
    if (gzipped) {
      response.headers().set(HttpHeaderNames.CONTENT_ENCODING, "gzip");
    }
    return response;
  }

  ByteBuf body(boolean gzipped) {
    return Unpooled.wrappedBuffer(gzipped ? packed : plain);
  }
}
