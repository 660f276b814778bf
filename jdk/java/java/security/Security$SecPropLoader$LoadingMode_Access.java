package java.security;

import jkiln.vm.Patch;

/** Gives other patches a name for this private type. */
@Patch
final class Security$SecPropLoader$LoadingMode_Access {}
