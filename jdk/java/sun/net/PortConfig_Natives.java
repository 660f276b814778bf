package sun.net;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The range of ephemeral ports, from which the DNS client of JNDI picks its own. */
@Patch
final class PortConfig_Natives {
    @Replace
    static int getLower0() {
        return rangeEnd(0);
    }

    @Replace
    static int getUpper0() {
        return rangeEnd(1);
    }

    /** Minus one stands for the JDK's default. */
    private static int rangeEnd(int index) {
        try (InputStream in = new FileInputStream("/proc/sys/net/ipv4/ip_local_port_range")) {
            // The kernel gives it only to a first read.
            byte[] text = new byte[32];
            return Integer.parseInt(new String(text, 0, in.read(text)).trim().split("\t")[index]);
        } catch (IOException unreadable) {
            return -1;
        }
    }
}
