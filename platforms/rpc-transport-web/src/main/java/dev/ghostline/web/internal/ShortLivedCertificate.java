package dev.ghostline.web.internal;

import dev.ghostline.internal.platform.Sha256;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.CertIOException;
import org.bouncycastle.cert.X509CertificateHolder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/**
 * What browsers accept by its hash alone: a P-256 certificate that lasts under 14 days. It proves
 * nothing about the server, whose identity is the key of the handshake inside.
 */
record ShortLivedCertificate(
    PrivateKey key, X509Certificate certificate, String hash, Instant madeAt) {
  /** It is valid for this long before and after its time in use, for players with wrong clocks. */
  private static final Duration MARGIN = Duration.ofDays(4);

  private static final Duration IN_USE = Duration.ofDays(5);
  private static final X500Principal NAME = new X500Principal("CN=Ghostline");

  @SuppressWarnings("JavaUtilDate") // Bouncy Castle takes no other.
  static ShortLivedCertificate make(Instant now) {
    try {
      KeyPairGenerator p256 = KeyPairGenerator.getInstance("EC");
      p256.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair keys = p256.generateKeyPair();
      Date from = Date.from(now.minus(MARGIN));
      Date until = Date.from(now.plus(IN_USE).plus(MARGIN));
      X509CertificateHolder signed =
          new JcaX509v3CertificateBuilder(
                  NAME, BigInteger.valueOf(now.toEpochMilli()), from, until, NAME, keys.getPublic())
              // Chromium cannot read a certificate that has no extensions.
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
              .build(new JcaContentSignerBuilder("SHA256withECDSA").build(keys.getPrivate()));
      X509Certificate made = new JcaX509CertificateConverter().getCertificate(signed);
      String hash = Base64.getEncoder().encodeToString(Sha256.digest(made.getEncoded()));
      return new ShortLivedCertificate(keys.getPrivate(), made, hash, now);
    } catch (GeneralSecurityException | CertIOException | OperatorCreationException e) {
      throw new IllegalStateException("This Java runtime cannot make a P-256 certificate", e);
    }
  }

  /** This one, or its successor if its time is up or the clock was set far back. */
  ShortLivedCertificate at(Instant now) {
    return now.isAfter(madeAt.plus(IN_USE)) || now.isBefore(madeAt.minus(Duration.ofDays(1)))
        ? make(now)
        : this;
  }

  /** Never shows the key. */
  @Override
  public String toString() {
    return hash;
  }
}
