package javax.crypto;

import java.security.Provider;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** OpenJDK lets any provider subclass {@code Cipher}, but only after it has looked up the provider's jar. */
@Patch
final class JceSecurityManager_Trust {
    @Replace
    boolean isCallerTrusted(Class<?> caller, Provider provider) {
        return caller != null;
    }
}
