package jkiln.resources;

import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import jkiln.data.Deflated;

/** A resource has no times, since the same input gives the same executable. */
final class ResourceAttributes implements BasicFileAttributes {
    /** For {@link Deflated}; null for a folder. */
    final Object content;

    ResourceAttributes(Object content) {
        this.content = content;
    }

    @Override
    public FileTime lastModifiedTime() {
        return FileTime.fromMillis(0);
    }

    @Override
    public FileTime lastAccessTime() {
        return lastModifiedTime();
    }

    @Override
    public FileTime creationTime() {
        return lastModifiedTime();
    }

    @Override
    public boolean isRegularFile() {
        return content != null;
    }

    @Override
    public boolean isDirectory() {
        return content == null;
    }

    @Override
    public boolean isSymbolicLink() {
        return false;
    }

    @Override
    public boolean isOther() {
        return false;
    }

    @Override
    public long size() {
        return content == null ? 0 : Deflated.length(content);
    }

    @Override
    public Object fileKey() {
        return null;
    }
}
