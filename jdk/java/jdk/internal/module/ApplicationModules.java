package jdk.internal.module;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReader;
import java.lang.module.ModuleReference;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import jkiln.data.Settings;
import jkiln.vm.Benign;
import jkiln.data.Deflated;
import jkiln.vm.Catalog;
import jkiln.vm.ResourceHandler;
import jkiln.vm.Unsupported;
import sun.net.www.ParseUtil;

/** The modules that the builder has taken from the module path. */
public final class ApplicationModules implements ModuleFinder {
    static final ApplicationModules INSTANCE = new ApplicationModules();

    private final Map<String, ModuleReference> byName = new LinkedHashMap<>();

    private ApplicationModules() {}

    @Benign
    public static Set<String> names() {
        return INSTANCE.byName.keySet();
    }

    public static boolean isOfJdk(Module module) {
        return module.isNamed() && !(Settings.hasModules && names().contains(module.getName()));
    }

    @Override
    public Optional<ModuleReference> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    @Override
    public Set<ModuleReference> findAll() {
        return new LinkedHashSet<>(byName.values());
    }

    /**
     * The builder calls this. The description has, between tabs: the name, the main class, the packages, the version,
     * and each service with its providers. An automatic module has no {@code module-info.class}.
     */
    private static void add(String description, byte[] moduleInfo) {
        String[] fields = description.split("\t", -1);
        Set<String> packages = fields[2].isEmpty() ? Set.of() : Set.of(fields[2].split(" "));
        ModuleDescriptor descriptor = moduleInfo == null
                ? automatic(fields, packages)
                : ModuleDescriptor.read(ByteBuffer.wrap(moduleInfo), () -> packages);
        INSTANCE.byName.put(descriptor.name(), new Reference(descriptor));
    }

    /** The builder asks this about a resource in one of the module's packages. */
    @Benign
    private static boolean hides(String module, String resource) {
        return !ModuleLayer.boot().findModule(module).orElseThrow().isOpen(Resources.toPackageName(resource));
    }

    private static ModuleDescriptor automatic(String[] fields, Set<String> packages) {
        ModuleDescriptor.Builder builder = ModuleDescriptor.newAutomaticModule(fields[0]).packages(packages);
        if (!fields[1].isEmpty()) {
            builder.mainClass(fields[1]);
        }
        if (!fields[3].isEmpty()) {
            builder.version(fields[3]);
        }
        for (int index = 4; index < fields.length; index++) {
            List<String> classes = List.of(fields[index].split(" "));
            builder.provides(classes.getFirst(), classes.subList(1, classes.size()));
        }
        return builder.build();
    }

    private static URI locate(String module, String name) {
        return URI.create(ResourceHandler.PROTOCOL + "://" + module + "/" + ParseUtil.encodePath(name, false));
    }

    private static final class Reference extends ModuleReference {
        Reference(ModuleDescriptor descriptor) {
            super(descriptor, locate(descriptor.name(), ""));
        }

        @Override
        public ModuleReader open() {
            return new Reader(descriptor().name());
        }
    }

    private record Reader(String module) implements ModuleReader {
        @Override
        public Optional<URI> find(String name) {
            return Catalog.findResources(module, name).length == 0 ? Optional.empty() : Optional.of(locate(module, name));
        }

        @Override
        public Optional<InputStream> open(String name) {
            Object[] versions = Catalog.findResources(module, name);
            if (versions.length == 0) {
                return Optional.empty();
            }
            return Optional.of(new ByteArrayInputStream(Deflated.expand(versions[0])));
        }

        @Override
        public Stream<String> list() {
            throw Unsupported.feature("Listing the contents of a module");
        }

        @Override
        public void close() {}
    }
}
