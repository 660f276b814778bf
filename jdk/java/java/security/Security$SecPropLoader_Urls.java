package java.security;

import java.net.URI;
import java.net.URL;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** Extra security properties come from a file: any other URL would bring in every protocol and file system. */
@Patch
final class Security$SecPropLoader_Urls {
    @Alias
    static native Exception loadExtraFromPath(String file, Security$SecPropLoader$LoadingMode_Access mode)
            throws Exception;

    @Replace
    static Exception loadExtraFromFileUrl(URI uri, Security$SecPropLoader$LoadingMode_Access mode) throws Exception {
        Path file;
        try {
            file = FileSystems.getDefault().provider().getPath(uri);
        } catch (RuntimeException malformed) {
            return malformed;
        }
        return loadExtraFromPath(file.toString(), mode);
    }

    @Replace
    static void loadFromUrl(URL url, Security$SecPropLoader$LoadingMode_Access mode) {
        throw Unsupported.feature("Reading java.security.properties from a URL that names no local file");
    }
}
