package java.security;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import jkiln.data.HomeFiles;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunProperties;

/** The master file of security properties is in the executable. */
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
}
