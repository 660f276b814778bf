package com.sun.tools.javac.file;

import java.nio.file.Path;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunProperties;

/** javac compares the JDK that {@code --system} names with its own, which in an executable is no folder. */
@Patch
final class Locations$SystemModulesLocationHandler_Home {
    @Replace
    boolean isCurrentPlatform(Path home) {
        return RunProperties.JAVA_HOME.equals(System.getProperty("java.home"))
                ? home.toString().equals(RunProperties.JAVA_HOME)
                : isSameFolder(home);
    }

    @Original("isCurrentPlatform")
    private native boolean isSameFolder(Path home);
}
