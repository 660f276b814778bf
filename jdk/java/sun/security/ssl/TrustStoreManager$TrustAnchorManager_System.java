package sun.security.ssl;

import java.security.KeyStore;
import jkiln.data.SystemTrust;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** A machine without Java has no key store of authorities, but it has a bundle of them. */
@Patch
final class TrustStoreManager$TrustAnchorManager_System {
    @Replace
    static KeyStore loadKeyStore(TrustStoreManager$TrustStoreDescriptor_Access descriptor) throws Exception {
        KeyStore store = loadFromFile(descriptor);
        return store != null ? store : SystemTrust.fromBundle();
    }

    @Original("loadKeyStore")
    static native KeyStore loadFromFile(TrustStoreManager$TrustStoreDescriptor_Access descriptor) throws Exception;
}
