package jkiln.vm;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;

/** The application's classes come from the executable, so that stands where a program would look for its jar. */
public final class ApplicationDomain {
    private static ProtectionDomain domain;

    private ApplicationDomain() {}

    public static synchronized ProtectionDomain get() {
        if (domain == null) {
            try {
                java.net.URL executable = sun.net.www.ParseUtil.fileToEncodedURL(new File("/proc/self/exe").getCanonicalFile());
                CodeSource source = new CodeSource(executable, (CodeSigner[]) null);
                domain = new ProtectionDomain(source, null, ClassLoader.getSystemClassLoader(), null);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return domain;
    }
}
