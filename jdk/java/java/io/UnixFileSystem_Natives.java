package java.io;

import jkiln.vm.Build;
import jkiln.vm.Patch;
import jkiln.vm.Reads;
import jkiln.vm.Replace;
import jkiln.vm.Reset;
import jkiln.vm.RunProperties;

/** Hands the runtime names instead of {@code File}s, and takes the working directory from the run. */
@Patch
final class UnixFileSystem_Natives {
    @Reset private static String workingDirectory;

    @Reads("userDir")
    String lazyWorkingDirectory() {
        if (Build.isBuildTime()) {
            return RunProperties.get("user.dir");
        }
        if (workingDirectory == null) {
            workingDirectory = RunProperties.get("user.dir");
        }
        return workingDirectory;
    }

    /** The JDK boots as if there were no files. */
    @Replace
    String canonicalize0(String path) throws IOException {
        return Build.isBooting() ? path : FilePaths.canonicalize(path);
    }

    @Replace
    int getBooleanAttributes0(File file) {
        return Build.isBooting() ? 0 : FilePaths.attributes(File_Path.pathOf(file));
    }

    @Replace
    boolean checkAccess0(File file, int access) {
        return FilePaths.isAccessible(File_Path.pathOf(file), access);
    }

    @Replace
    long getLastModifiedTime0(File file) {
        return FilePaths.lastModified(File_Path.pathOf(file));
    }

    @Replace
    boolean setLastModifiedTime0(File file, long milliseconds) {
        return FilePaths.setLastModified(File_Path.pathOf(file), milliseconds);
    }

    @Replace
    long getLength0(File file) {
        return FilePaths.length(File_Path.pathOf(file));
    }

    @Replace
    boolean setPermission0(File file, int access, boolean enable, boolean ownerOnly) {
        return FilePaths.setPermission(File_Path.pathOf(file), access, enable, ownerOnly);
    }

    @Replace
    boolean setReadOnly0(File file) {
        return setPermission0(file, FileSystem.ACCESS_WRITE, false, false);
    }

    @Replace
    boolean createFileExclusively0(String path) throws IOException {
        return FilePaths.createFile(path);
    }

    @Replace
    boolean createDirectory0(File file) {
        return FilePaths.createDirectory(File_Path.pathOf(file));
    }

    @Replace
    boolean delete0(File file) {
        return FilePaths.delete(File_Path.pathOf(file));
    }

    @Replace
    boolean rename0(File from, File to) {
        return FilePaths.rename(File_Path.pathOf(from), File_Path.pathOf(to));
    }

    @Replace
    String[] list0(File file) {
        return FilePaths.list(File_Path.pathOf(file));
    }

    @Replace
    long getSpace0(File file, int kind) {
        return FilePaths.space(File_Path.pathOf(file), kind);
    }

    @Replace
    long getNameMax0(String path) {
        return FilePaths.nameLimit(path == null ? "/" : path);
    }
}
