package sun.security.jca;

import java.security.Provider;
import jkiln.data.Factories;
import jkiln.data.Features;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Passes over the JDK's providers that have none of the algorithms that the program can ask for. */
@Patch
final class ProviderConfig_Included {
    @Alias String provName;
    @Alias String argument;
    @Alias volatile Provider provider;
    @Alias boolean isLoading;

    @Alias
    native Provider doLoadProvider();

    @Alias
    native boolean shouldLoad();

    @Replace
    Provider getProvider() {
        Provider loaded = provider;
        return loaded != null ? loaded : load();
    }

    private synchronized Provider load() {
        // A provider may ask for an algorithm while it is being made.
        if (provider != null || isLoading || !shouldLoad()) {
            return provider;
        }
        isLoading = true;
        try {
            provider = argument.isEmpty() ? (Provider) Factories.SECURITY_PROVIDERS.create(provName) : null;
            if (provider == null && Features.allSecurityProviders) {
                provider = doLoadProvider();
            }
            return provider;
        } finally {
            isLoading = false;
        }
    }
}
