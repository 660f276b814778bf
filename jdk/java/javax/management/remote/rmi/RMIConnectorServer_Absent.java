package javax.management.remote.rmi;

import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** The platform's MBeanServer can be reached only from within the process. */
@Patch
final class RMIConnectorServer_Absent {
    @Replace
    public void start() {
        throw Unsupported.feature("Remote JMX");
    }
}
