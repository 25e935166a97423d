package dev.ghostline.lobby;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ghostline.internal.io.Pem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Date;
import java.util.List;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** The service's certificate, its issuers and its key, as PEM files hold them. */
record TlsIdentity(List<X509Certificate> chain, PrivateKey key) {
  private static final String CERTIFICATE = "CERTIFICATE";

  /** A pin heeds no dates. These are for other tools. */
  private static final Duration LIFE = Duration.ofDays(36_500);

  /** Writes a new key and a certificate that it has signed, which only this user can read. */
  @SuppressWarnings("JavaUtilDate") // Bouncy Castle takes no other.
  static void create(Path file) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      KeyPair pair = generator.generateKeyPair();
      X500Principal name = new X500Principal("CN=Ghostline lobby");
      Instant now = Instant.now();
      byte[] certificate =
          new JcaX509v3CertificateBuilder(
                  name,
                  new BigInteger(Long.SIZE, new SecureRandom()).add(BigInteger.ONE),
                  Date.from(now.minus(Duration.ofDays(1))),
                  Date.from(now.plus(LIFE)),
                  name,
                  pair.getPublic())
              .build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate()))
              .getEncoded();
      Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), "lobby", ".tmp");
      Files.writeString(
          draft,
          block(Pem.PRIVATE, pair.getPrivate().getEncoded()) + block(CERTIFICATE, certificate),
          US_ASCII);
      Files.move(draft, file);
    } catch (IOException e) {
      throw Pem.failure("Cannot write a certificate to " + file.toAbsolutePath(), e);
    } catch (GeneralSecurityException | OperatorCreationException e) {
      throw new IllegalStateException("This JDK has no P-256", e);
    }
  }

  private static String block(String label, byte[] bytes) {
    String text = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
    return Pem.beginLine(label) + "\n" + text + "\n" + Pem.endLine(label) + "\n";
  }

  /** Both may be one file. */
  static TlsIdentity load(Path certificateFile, Path keyFile) {
    List<X509Certificate> chain = certificatesOf(certificateFile);
    byte[] encoded = blocksOf(keyFile, Pem.PRIVATE).get(0);
    try {
      PrivateKey key =
          KeyFactory.getInstance(chain.get(0).getPublicKey().getAlgorithm())
              .generatePrivate(new PKCS8EncodedKeySpec(encoded));
      checkPair(key, chain.get(0));
      checkOrder(chain, certificateFile);
      return new TlsIdentity(chain, key);
    } catch (GeneralSecurityException e) {
      throw new IllegalArgumentException(
          "The key in "
              + keyFile
              + " is damaged, or is not that of the first certificate in "
              + certificateFile,
          e);
    }
  }

  /** Each counts once, since people join a certificate to a full chain that has it already. */
  private static List<X509Certificate> certificatesOf(Path file) {
    List<X509Certificate> all = new ArrayList<>();
    for (byte[] block : blocksOf(file, CERTIFICATE)) {
      try {
        all.add(
            (X509Certificate)
                CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(block)));
      } catch (GeneralSecurityException e) {
        throw new IllegalArgumentException(
            "Cannot use " + file + ": certificate " + (all.size() + 1) + " is damaged", e);
      }
    }
    return all.stream().distinct().toList();
  }

  /** A key store demands this too, but names neither the file nor the certificate. */
  private static void checkOrder(List<X509Certificate> chain, Path file) {
    for (int i = 1; i < chain.size(); i++) {
      X509Certificate issued = chain.get(i - 1);
      X500Principal next = chain.get(i).getSubjectX500Principal();
      if (!issued.getIssuerX500Principal().equals(next)) {
        throw new IllegalArgumentException(
            "Cannot use %s: the certificate of %s is followed by that of %s, not of its issuer %s"
                .formatted(
                    file, issued.getSubjectX500Principal(), next, issued.getIssuerX500Principal()));
      }
    }
  }

  private static List<byte[]> blocksOf(Path file, String label) {
    try {
      String text = Pem.read(file);
      List<byte[]> blocks = Pem.allBlocks(text, label);
      if (blocks.isEmpty()) {
        throw new IllegalArgumentException(Pem.mismatch(text, label) + cureFor(text, label));
      }
      return blocks;
    } catch (IOException e) {
      throw Pem.failure("Cannot read " + file, e);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException("Cannot use " + file + ": " + e.getMessage(), e);
    }
  }

  private static String cureFor(String text, String wanted) {
    if (!wanted.equals(Pem.PRIVATE)) {
      return "";
    }
    List<String> labels = Pem.labels(text);
    if (labels.stream().anyMatch(label -> label.endsWith(Pem.PRIVATE))) {
      return "; convert it with: openssl pkey -in FILE -out PLAIN";
    }
    return labels.contains(CERTIFICATE) ? "; name the key's file with --key" : "";
  }

  private static void checkPair(PrivateKey key, X509Certificate certificate)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "EC" -> "SHA256withECDSA";
              case "RSA" -> "SHA256withRSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    if (!signature.verify(signed)) {
      throw new GeneralSecurityException("The certificate's key does not verify this one");
    }
  }

  /** No authority vouches for such a certificate, so players have to pin it. */
  boolean isSelfSigned() {
    return chain.get(0).getSubjectX500Principal().equals(chain.get(0).getIssuerX500Principal());
  }

  SSLContext toContext() throws GeneralSecurityException, IOException {
    char[] noPassword = {};
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, noPassword);
    store.setKeyEntry("lobby", key, noPassword, chain.toArray(new X509Certificate[0]));
    KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    keys.init(store, noPassword);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }

  /** Never shows the key. */
  @Override
  public String toString() {
    return chain.get(0).getSubjectX500Principal().toString();
  }
}
