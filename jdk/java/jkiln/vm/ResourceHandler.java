package jkiln.vm;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import jkiln.resources.ResourceFolders;
import sun.net.www.ParseUtil;

/** Serves {@code resource://module/path#version}. The class path has no module, and its first version no number. */
public final class ResourceHandler extends URLStreamHandler {
    public static final String PROTOCOL = "resource";
    public static final ResourceHandler INSTANCE = new ResourceHandler();

    /** Whether any resource has been located. */
    public static boolean isUsed;

    private ResourceHandler() {}

    @SuppressWarnings("deprecation") // The replacement parses the URL all over again.
    public static URL locate(String module, String name, int version) {
        if (Build.isBuildTime()) {
            // An initializer may keep the URL, to open it at run time.
            Catalog.include(module, name);
        }
        isUsed = true;
        String file = "/" + ParseUtil.encodePath(name, false) + (version == 0 ? "" : "#" + version);
        try {
            return new URL(PROTOCOL, module == null ? "" : module, -1, file, INSTANCE);
        } catch (MalformedURLException e) {
            throw new InternalError(e);
        }
    }

    @Override
    protected boolean hostsEqual(URL first, URL second) {
        return java.util.Objects.equals(first.getHost(), second.getHost());
    }

    @Override
    protected int hashCode(URL url) {
        return url.getFile().hashCode();
    }

    @Override
    protected URLConnection openConnection(URL url) {
        return new Connection(url);
    }

    private static final class Connection extends URLConnection {
        private byte[] content;

        Connection(URL url) {
            super(url);
        }

        @Override
        public void connect() throws IOException {
            if (connected) {
                return;
            }
            String module = url.getHost() == null || url.getHost().isEmpty() ? null : url.getHost();
            String name = ParseUtil.decode(url.getPath().substring(1));
            Object[] versions = Catalog.findResources(module, name);
            int version = url.getRef() == null ? 0 : Integer.parseInt(url.getRef());
            if (version >= versions.length) {
                throw new FileNotFoundException(url.toString());
            }
            content = ResourceFolders.content(name, versions, version);
            connected = true;
        }

        @Override
        public InputStream getInputStream() throws IOException {
            connect();
            return new ByteArrayInputStream(content);
        }

        @Override
        public long getContentLengthLong() {
            try {
                connect();
                return content.length;
            } catch (IOException e) {
                return -1;
            }
        }
    }
}
