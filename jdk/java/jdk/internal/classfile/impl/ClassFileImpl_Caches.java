package jdk.internal.classfile.impl;

import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Its options never change, so bootstraps may generate classes at build time. */
@Patch
@Benign
final class ClassFileImpl_Caches {}
