package dev.ghostline.sessions.internal;

import dev.ghostline.internal.platform.Sha256;
import java.security.GeneralSecurityException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/**
 * Trusts one public key, whatever its certificate's name, dates and issuer. The pin is the fragment
 * of a URL: {@code pin=}, and the key's SHA-256 in URL-safe Base64.
 */
public final class CertificatePin implements X509TrustManager {
  private static final Pattern FRAGMENT = Pattern.compile("pin=[\\w-]{43}");

  private final String fragment;

  private CertificatePin(String fragment) {
    this.fragment = fragment;
  }

  public static String fragmentOf(Certificate certificate) {
    byte[] hash = Sha256.digest(certificate.getPublicKey().getEncoded());
    return "pin=" + Base64.getUrlEncoder().withoutPadding().encodeToString(hash);
  }

  public static SSLSocketFactory socketsFor(String fragment) {
    if (!FRAGMENT.matcher(fragment).matches()) {
      throw new IllegalArgumentException(
          "After its # a lobby service's address has pin= and 43 characters; copy all of it");
    }
    try {
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, new TrustManager[] {new CertificatePin(fragment)}, null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This Java runtime lacks TLS", e);
    }
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    // Only the first certificate's key is proven in the handshake.
    if (!fragmentOf(chain[0]).equals(fragment)) {
      throw new CertificateException(
          "its key is not the one that the URL pins; ask its owner for the present URL");
    }
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String authType)
      throws CertificateException {
    throw new CertificateException("A pin is for a server");
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return new X509Certificate[0];
  }
}
