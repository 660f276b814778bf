package protocols.shelf;

import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;

/** Only a property leads to it. */
public class Handler extends URLStreamHandler {
    @Override
    protected int getDefaultPort() {
        return 7;
    }

    @Override
    protected URLConnection openConnection(URL address) {
        return null;
    }
}
