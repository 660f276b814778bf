package jdk.internal.loader;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.URL;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import jkiln.resources.ResourceFolders;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Catalog;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.ResourceHandler;

/** The boot, platform and application loaders find classes and resources in the executable's catalog. */
@Patch
@Benign
class BuiltinClassLoader_Image {
    @Alias BuiltinClassLoader parent;

    private ClassLoader loader() {
        return (Object) this == ClassLoaders.bootLoader() ? null : (ClassLoader) (Object) this;
    }

    @Replace
    boolean hasClassPath() {
        return (Object) this == ClassLoaders.appClassLoader();
    }

    @Replace
    Class<?> loadClassOrNull(String name, boolean resolve) {
        Class<?> found = Catalog.findClass(name, loader());
        return found != null || parent == null ? found : parent.loadClassOrNull(name, resolve);
    }

    @Replace
    Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = Catalog.findClass(name, loader());
        if (found == null) {
            throw new ClassNotFoundException(name);
        }
        return found;
    }

    @Replace
    Class<?> findClass(String module, String name) {
        Class<?> found = Catalog.findClass(name, loader());
        return found != null && java.util.Objects.equals(module, found.getModule().getName()) ? found : null;
    }

    private Object[] contents(String module, String name) {
        return module != null || hasClassPath() ? Catalog.findResources(module, name) : new Object[0];
    }

    @Replace
    URL findResource(String module, String name) {
        return contents(module, name).length == 0 ? null : ResourceHandler.locate(module, name, 0);
    }

    @Replace
    URL findResource(String name) {
        return findResource(null, name);
    }

    @Replace
    Enumeration<URL> findResources(String name) {
        List<URL> found = new ArrayList<>();
        for (int version = 0; version < contents(null, name).length; version++) {
            found.add(ResourceHandler.locate(null, name, version));
        }
        return Collections.enumeration(found);
    }

    @Replace
    InputStream findResourceAsStream(String module, String name) {
        Object[] versions = contents(module, name);
        return versions.length == 0 ? null : new ByteArrayInputStream(ResourceFolders.content(name, versions, 0));
    }

    /** Overrides the inherited method, whose detour through a URL would bring in every protocol. */
    public InputStream getResourceAsStream(String name) {
        return findResourceAsStream(null, java.util.Objects.requireNonNull(name));
    }
}
