package jkiln.link;

import jdk.internal.vm.annotation.ForceInline;
import jkiln.vm.Alias;
import jkiln.vm.Patch;

/** On a constant factory, making a proxy is then one allocation. */
@Patch
final class ProxyFactory_Constant {
    @Alias
    @ForceInline
    native Object newProxy(Object[] fields);
}
