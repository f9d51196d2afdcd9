package dev.jmcp.cli.network;

import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.openssl.jcajce.JcaPKCS8Generator;
import org.bouncycastle.openssl.jcajce.JceOpenSSLPKCS8EncryptorBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A company's own certificate authority, made anew for each run so that no key is in git. */
final class Authority {
  static final String PASSWORD = "planted-key-password";

  private static final X500Name NAME = new X500Name("CN=Test authority");

  private final Path folder;
  private final KeyPair own = keyPair();
  private final X509Certificate root;

  /** Writes ca.pem, and the client's me.pem with its key as me.key and as locked.key. */
  Authority(Path folder) throws IOException, GeneralSecurityException, OperatorCreationException {
    this.folder = folder;
    root = issue(NAME, own, Extension.basicConstraints, new BasicConstraints(true));
    KeyPair client = keyPair();
    pem("ca.pem", root);
    pem(
        "me.pem",
        issue(
            new X500Name("CN=me"),
            client,
            Extension.basicConstraints,
            new BasicConstraints(false)));
    pem("me.key", client.getPrivate());
    pem(
        "locked.key",
        new JcaPKCS8Generator(
            client.getPrivate(),
            new JceOpenSSLPKCS8EncryptorBuilder(JcaPKCS8Generator.AES_256_CBC)
                .setProvider(new BouncyCastleProvider())
                .setPassword(PASSWORD.toCharArray())
                .build()));
  }

  /** A key store for a server whose certificate names {@code address}. It trusts this authority. */
  String serverStore(String address)
      throws IOException, GeneralSecurityException, OperatorCreationException {
    KeyPair server = keyPair();
    X509Certificate certificate =
        issue(
            new X500Name("CN=server"),
            server,
            Extension.subjectAlternativeName,
            new GeneralNames(new GeneralName(GeneralName.iPAddress, address)));
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    store.setKeyEntry(
        "server", server.getPrivate(), PASSWORD.toCharArray(), new Certificate[] {certificate});
    store.setCertificateEntry("authority", root);
    Path file = folder.resolve(address + ".jks");
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, PASSWORD.toCharArray());
    }
    return file.toString();
  }

  @SuppressWarnings("JavaUtilDate") // The builder takes nothing else.
  private X509Certificate issue(
      X500Name subject, KeyPair keys, ASN1ObjectIdentifier extension, ASN1Encodable value)
      throws IOException, GeneralSecurityException, OperatorCreationException {
    Instant now = Instant.now();
    return new JcaX509CertificateConverter()
        .getCertificate(
            new JcaX509v3CertificateBuilder(
                    NAME,
                    BigInteger.valueOf(System.nanoTime()).abs(),
                    Date.from(now.minus(Duration.ofDays(1))),
                    Date.from(now.plus(Duration.ofDays(1))),
                    subject,
                    keys.getPublic())
                .addExtension(extension, false, value)
                .build(new JcaContentSignerBuilder("SHA256withRSA").build(own.getPrivate())));
  }

  private void pem(String name, Object content) throws IOException {
    try (JcaPEMWriter out = new JcaPEMWriter(Files.newBufferedWriter(folder.resolve(name)))) {
      out.writeObject(content);
    }
  }

  private static KeyPair keyPair() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024);
    return generator.generateKeyPair();
  }
}
