package jkiln.data;

import java.io.BufferedInputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Objects;

/** The certificate authorities of the machine that runs the program. None is ever taken from the build. */
public final class SystemTrust {
    /** Where Linux distributions keep them, as a Java key store and as a bundle in PEM. */
    private static final String[] KEY_STORES = {
        "/etc/ssl/certs/java/cacerts", "/etc/pki/java/cacerts", "/var/lib/ca-certificates/java-cacerts",
    };
    private static final String[] BUNDLES = {
        "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem",
        "/etc/ssl/cert.pem",
    };

    private SystemTrust() {}

    /** A path that may not exist. */
    public static String keyStorePath() {
        return Objects.requireNonNullElse(firstFile(KEY_STORES), KEY_STORES[0]);
    }

    /** Null if the machine has no bundle. */
    public static KeyStore fromBundle() throws GeneralSecurityException, IOException {
        String path = firstFile(BUNDLES);
        if (path == null) {
            return null;
        }
        KeyStore store = KeyStore.getInstance("JKS");
        store.load(null, null);
        try (InputStream in = new BufferedInputStream(new FileInputStream(path))) {
            for (Certificate certificate : CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                store.setCertificateEntry("authority " + store.size(), certificate);
            }
        }
        return store;
    }

    private static String firstFile(String[] paths) {
        for (String path : paths) {
            if (new File(path).isFile()) {
                return path;
            }
        }
        return null;
    }
}
