package java.security;

import java.util.Properties;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** Lets the loader's patch fill the properties. */
@Patch
final class Security_Access {
    @Alias static Properties props;
}
