package sun.net.www.protocol.http;

import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Kerberos is left out, so a server that offers it is answered with one of its other schemes. */
@Patch
final class Negotiator_Absent {
    @Replace
    static Negotiator getNegotiator(HttpCallerInfo caller) {
        return null;
    }
}
