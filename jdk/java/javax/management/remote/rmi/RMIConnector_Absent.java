package javax.management.remote.rmi;

import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** The platform's MBeanServer can be reached only from within the process. */
@Patch
final class RMIConnector_Absent {
    /** The original defines a class, which only a connection would use. */
    @Replace("<clinit>")
    static void initialize() {}

    @Replace
    public void close() {}

    @Replace
    public void connect(java.util.Map<String, ?> environment) {
        throw Unsupported.feature("Remote JMX");
    }
}
