package jkiln.data;

import jdk.internal.access.SharedSecrets;
import jdk.internal.module.ServicesCatalog;

/** Tells the builder what the modules of the boot layer provide. */
final class ModuleServices {
    private ModuleServices() {}

    /** The classes' names, each followed by a space. */
    private static String providersOf(String service) {
        StringBuilder names = new StringBuilder();
        ServicesCatalog catalog = SharedSecrets.getJavaLangAccess().getServicesCatalog(ModuleLayer.boot());
        for (ServicesCatalog.ServiceProvider provider : catalog.findServices(service)) {
            names.append(provider.providerName()).append(' ');
        }
        return names.toString();
    }
}
