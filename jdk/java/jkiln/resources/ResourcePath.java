package jkiln.resources;

import java.io.IOException;
import java.net.URI;
import java.nio.file.AccessMode;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.ProviderMismatchException;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import jkiln.vm.ResourceHandler;
import sun.net.www.ParseUtil;

/** A path among the executable's resources. Its syntax is that of the default file system, which does the work. */
final class ResourcePath implements Path {
    private static final Path ROOT = Path.of("/");

    private final Path text;

    ResourcePath(Path text) {
        this.text = text;
    }

    static ResourcePath of(Path path) {
        if (java.util.Objects.requireNonNull(path) instanceof ResourcePath own) {
            return own;
        }
        throw new ProviderMismatchException();
    }

    private static Path wrap(Path text) {
        return text == null ? null : new ResourcePath(text);
    }

    /** As a class loader takes it. */
    String resourceName() {
        return ROOT.resolve(text).normalize().toString().substring(1);
    }

    @Override
    public FileSystem getFileSystem() {
        return ResourceFileSystem.INSTANCE;
    }

    @Override
    public boolean isAbsolute() {
        return text.isAbsolute();
    }

    @Override
    public Path getRoot() {
        return wrap(text.getRoot());
    }

    @Override
    public Path getFileName() {
        return wrap(text.getFileName());
    }

    @Override
    public Path getParent() {
        return wrap(text.getParent());
    }

    @Override
    public int getNameCount() {
        return text.getNameCount();
    }

    @Override
    public Path getName(int index) {
        return wrap(text.getName(index));
    }

    @Override
    public Path subpath(int start, int end) {
        return wrap(text.subpath(start, end));
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof ResourcePath own && text.startsWith(own.text);
    }

    @Override
    public boolean endsWith(Path other) {
        return other instanceof ResourcePath own && text.endsWith(own.text);
    }

    @Override
    public Path normalize() {
        return wrap(text.normalize());
    }

    @Override
    public Path resolve(Path other) {
        return wrap(text.resolve(of(other).text));
    }

    @Override
    public Path relativize(Path other) {
        return wrap(text.relativize(of(other).text));
    }

    @Override
    public URI toUri() {
        return URI.create(ResourceHandler.PROTOCOL + ":/" + ParseUtil.encodePath(resourceName(), false));
    }

    @Override
    public Path toAbsolutePath() {
        return wrap(ROOT.resolve(text));
    }

    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        ResourceProvider.INSTANCE.checkAccess(this, AccessMode.READ);
        return toAbsolutePath().normalize();
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new ProviderMismatchException();
    }

    @Override
    public int compareTo(Path other) {
        return text.compareTo(((ResourcePath) other).text);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof ResourcePath own && text.equals(own.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
