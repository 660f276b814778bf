package jkiln.resources;

import java.io.IOException;
import java.net.URI;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.ReadOnlyFileSystemException;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jkiln.data.Deflated;
import jkiln.vm.Catalog;
import jkiln.vm.ResourceHandler;

/** Lets {@code java.nio.file} read what a resource's URL points to. */
public final class ResourceProvider extends FileSystemProvider {
    public static final ResourceProvider INSTANCE = new ResourceProvider();

    private ResourceProvider() {}

    /** A program that never gets a resource's URL pays nothing for this. */
    public static boolean serves(URI uri) {
        return ResourceHandler.isUsed && ResourceHandler.PROTOCOL.equals(uri.getScheme());
    }

    @Override
    public String getScheme() {
        return ResourceHandler.PROTOCOL;
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
        return ResourceFileSystem.INSTANCE;
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        return ResourceFileSystem.INSTANCE;
    }

    @Override
    public Path getPath(URI uri) {
        if (uri.getAuthority() != null || uri.getFragment() != null) {
            throw new IllegalArgumentException("Only the class path's first resource of a name has a path: " + uri);
        }
        return ResourceFileSystem.INSTANCE.getPath(uri.getPath());
    }

    private static ResourceAttributes find(Path path) throws NoSuchFileException {
        String name = ResourcePath.of(path).resourceName();
        Object[] versions = Catalog.findResources(null, name);
        if (versions.length == 0) {
            throw new NoSuchFileException(path.toString());
        }
        return new ResourceAttributes(ResourceFolders.isFolder(versions) ? null : versions[0]);
    }

    @Override
    public SeekableByteChannel newByteChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        if (options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND)) {
            throw new ReadOnlyFileSystemException();
        }
        Object content = find(path).content;
        if (content == null) {
            throw new FileSystemException(path.toString(), null, "Is a directory");
        }
        return new ResourceChannel(Deflated.expand(content));
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        if (!find(folder).isDirectory()) {
            throw new NotDirectoryException(folder.toString());
        }
        List<Path> accepted = new ArrayList<>();
        for (String name : ResourceFolders.list(ResourcePath.of(folder).resourceName())) {
            if (filter.accept(folder.resolve(name))) {
                accepted.add(folder.resolve(name));
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return accepted.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        find(path);
        for (AccessMode mode : modes) {
            if (mode != AccessMode.READ) {
                throw new AccessDeniedException(path.toString());
            }
        }
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options) throws IOException {
        if (type != BasicFileAttributes.class) {
            throw new UnsupportedOperationException();
        }
        return type.cast(find(path));
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
        throw new UnsupportedOperationException("A resource has no attributes by name");
    }

    @Override
    public <V extends FileAttributeView> V getFileAttributeView(Path path, Class<V> type, LinkOption... options) {
        return null;
    }

    @Override
    public boolean isSameFile(Path path, Path other) {
        return other instanceof ResourcePath own && own.resourceName().equals(ResourcePath.of(path).resourceName());
    }

    @Override
    public boolean isHidden(Path path) {
        return path.getFileName() != null && path.getFileName().toString().startsWith(".");
    }

    @Override
    public FileStore getFileStore(Path path) throws IOException {
        throw new FileSystemException(path.toString(), null, "A resource is in no file store");
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) {
        throw new ReadOnlyFileSystemException();
    }

    @Override
    public void delete(Path path) {
        throw new ReadOnlyFileSystemException();
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) {
        throw new ReadOnlyFileSystemException();
    }

    @Override
    public void move(Path source, Path target, CopyOption... options) {
        throw new ReadOnlyFileSystemException();
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
        throw new ReadOnlyFileSystemException();
    }
}
