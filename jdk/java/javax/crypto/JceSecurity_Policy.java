package javax.crypto;

import java.security.Provider;
import java.security.Security;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** Has the JDK's unlimited policy built in, in place of its folder of policy files. */
@Patch
final class JceSecurity_Policy {
    @Alias static CryptoPermissions defaultPolicy;

    @Replace("<clinit>")
    private static void initialize() {
        String policy = Security.getProperty("crypto.policy");
        if (policy != null && !policy.equals("unlimited")) {
            throw Unsupported.feature("The cryptographic policy " + policy);
        }
        defaultPolicy = new CryptoPermissions();
        defaultPolicy.add(CryptoAllPermission.INSTANCE);
    }

    /** OpenJDK accepts every provider, but only after it has looked up the provider's jar. */
    @Replace
    static Exception getVerificationResult(Provider provider) {
        return null;
    }
}
