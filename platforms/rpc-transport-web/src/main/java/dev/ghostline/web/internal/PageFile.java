package dev.ghostline.web.internal;

import static java.util.Objects.requireNonNullElse;

import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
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
import java.util.zip.GZIPOutputStream;

/** A file of the game's page. It lies off the heap, so that no download copies it. Immutable. */
public final class PageFile {
  private final String type;
  private final ByteBuffer plain;
  private final ByteBuffer gzipped;

  private PageFile(String type, byte[] plain, byte[] gzipped) {
    this.type = type;
    this.plain = ByteBuffer.allocateDirect(plain.length).put(plain).flip();
    this.gzipped = ByteBuffer.allocateDirect(gzipped.length).put(gzipped).flip();
  }

  public static PageFile read(String name, URL source) {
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

  /** Browsers insist on the first two, which not every JDK knows. */
  private static String typeOf(String name) {
    return switch (name.substring(name.lastIndexOf('.') + 1)) {
      case "wasm" -> "application/wasm";
      case "js", "mjs" -> "text/javascript";
      default ->
          requireNonNullElse(
              URLConnection.guessContentTypeFromName(name), "application/octet-stream");
    };
  }

  FullHttpResponse answer(HttpRequest request) {
    boolean packs = request.headers().containsValue(HttpHeaderNames.ACCEPT_ENCODING, "gzip", true);
    ByteBuffer body = packs ? gzipped : plain;
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1,
            HttpResponseStatus.OK,
            request.method().equals(HttpMethod.HEAD)
                ? Unpooled.EMPTY_BUFFER
                : Unpooled.wrappedBuffer(body));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, type)
        .set(HttpHeaderNames.CONTENT_LENGTH, body.remaining())
        .set(HttpHeaderNames.CACHE_CONTROL, "no-cache")
        .set(HttpHeaderNames.VARY, HttpHeaderNames.ACCEPT_ENCODING)
        .set("x-content-type-options", "nosniff");
    if (packs) {
      response.headers().set(HttpHeaderNames.CONTENT_ENCODING, "gzip");
    }
    return response;
  }
}
