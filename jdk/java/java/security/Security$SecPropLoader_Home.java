package java.security;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import jkiln.data.HomeFiles;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunProperties;
import jkiln.vm.Unsupported;

/** The master file of security properties is in the executable, and any other must be a local file. */
@Patch
final class Security$SecPropLoader_Home {
    @Replace
    static void loadMaster() {
        try {
            byte[] master = HomeFiles.find(RunProperties.JAVA_HOME + "/conf/security/java.security");
            Security_Access.props.load(new ByteArrayInputStream(master));
        } catch (IOException failure) {
            throw new InternalError("Error loading java.security file", failure);
        }
    }

    /** The JDK's version opens any URL, and so reaches every file system and the verifier of jars. */
    @Replace
    static void loadExtraHelper(String location, Security$SecPropLoader$LoadingMode_Access mode) throws Exception {
        String name = sun.security.util.PropertyExpander.expand(location);
        Exception failure =
                name.isEmpty() ? new IOException("Empty extra properties file path") : loadExtraFromPath(name, mode);
        if (failure != null && name.regionMatches(true, 0, "file:", 0, "file:".length())) {
            failure = loadExtraFromPath(sun.net.www.ParseUtil.decode(name.substring("file:".length())), mode);
        } else if (failure != null && name.contains(":/")) {
            throw Unsupported.feature("Loading security properties from " + name);
        }
        if (failure != null) {
            throw failure;
        }
    }

    @Alias
    static native Exception loadExtraFromPath(String name, Security$SecPropLoader$LoadingMode_Access mode)
            throws Exception;
}
