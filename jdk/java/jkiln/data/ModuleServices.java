package jkiln.data;

import jdk.internal.loader.BootLoader;
import jdk.internal.loader.ClassLoaders;
import jdk.internal.module.ServicesCatalog;

/** Tells the builder what the JDK's modules provide. */
final class ModuleServices {
    private ModuleServices() {}

    /** The classes' names, each followed by a space. */
    private static String providersOf(String service) {
        ServicesCatalog[] catalogs = {
            BootLoader.getServicesCatalog(),
            ServicesCatalog.getServicesCatalogOrNull(ClassLoaders.platformClassLoader()),
            ServicesCatalog.getServicesCatalogOrNull(ClassLoaders.appClassLoader()),
        };
        StringBuilder names = new StringBuilder();
        for (ServicesCatalog catalog : catalogs) {
            if (catalog != null) {
                for (ServicesCatalog.ServiceProvider provider : catalog.findServices(service)) {
                    names.append(provider.providerName()).append(' ');
                }
            }
        }
        return names.toString();
    }
}
