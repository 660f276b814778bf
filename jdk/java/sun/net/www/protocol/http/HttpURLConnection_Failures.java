package sun.net.www.protocol.http;

import java.io.FileNotFoundException;
import java.io.IOException;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The JDK repeats a failure as a copy that it makes by reflection, or as the original if that does not work. */
@Patch
final class HttpURLConnection_Failures {
    @Replace
    IOException getChainedException(IOException remembered) {
        IOException copy;
        if (remembered.getClass() == FileNotFoundException.class) {
            copy = new FileNotFoundException(remembered.getMessage());
        } else if (remembered.getClass() == IOException.class) {
            copy = new IOException(remembered.getMessage());
        } else {
            return remembered;
        }
        copy.initCause(remembered);
        return copy;
    }
}
