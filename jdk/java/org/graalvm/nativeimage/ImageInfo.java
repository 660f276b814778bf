package org.graalvm.nativeimage;

import jkiln.vm.Build;
import jkiln.vm.Given;

/**
 * Stands in for the class of GraalVM's SDK, by which a library learns that it is in an executable. An initializer that
 * the builder runs of its own accord gets the answers of the run.
 */
public final class ImageInfo {
    public static final String PROPERTY_IMAGE_CODE_KEY = Given.IMAGE_CODE;
    public static final String PROPERTY_IMAGE_CODE_VALUE_BUILDTIME = "buildtime";
    public static final String PROPERTY_IMAGE_CODE_VALUE_RUNTIME = "runtime";
    public static final String PROPERTY_IMAGE_KIND_KEY = Given.IMAGE_KIND;
    public static final String PROPERTY_IMAGE_KIND_VALUE_SHARED_LIBRARY = "shared";
    public static final String PROPERTY_IMAGE_KIND_VALUE_EXECUTABLE = "executable";

    private ImageInfo() {}

    public static boolean inImageCode() {
        return true;
    }

    public static boolean inImageRuntimeCode() {
        return !inImageBuildtimeCode();
    }

    public static boolean inImageBuildtimeCode() {
        return Build.isBuildTime() && Given.isForced();
    }

    public static boolean isExecutable() {
        return true;
    }

    public static boolean isSharedLibrary() {
        return false;
    }
}
