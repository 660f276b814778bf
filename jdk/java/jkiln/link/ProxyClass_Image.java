package jkiln.link;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.Shell;
import java.lang.reflect.Method;
import java.util.List;
import jkiln.vm.Alias;
import jkiln.vm.Benign;
import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** The builder can define the class, as a JVM does. A factory that is made at run time uses a {@link Shell}. */
@Patch
final class ProxyClass_Image {
    @Original("constructor")
    private native MethodHandle define();

    @Replace
    MethodHandle constructor() {
        ProxyClass self = (ProxyClass) (Object) this;
        return Build.isBuildTime() ? define() : Shell.constructor(self.shape(), new Class<?>[0], self::linkFor, null);
    }

    @Alias
    @Benign
    private static native Method[] methods(Class<?> type);

    @Alias
    @Benign
    private native byte[] classFile(List<ProxyClass.Link> links);
}
