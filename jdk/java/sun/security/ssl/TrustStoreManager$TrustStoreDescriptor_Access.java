package sun.security.ssl;

import jkiln.vm.Patch;

/** Names a private class. */
@Patch
final class TrustStoreManager$TrustStoreDescriptor_Access {}
