package jdk.internal.classfile.impl;

import jkiln.vm.Benign;
import jkiln.vm.Patch;

/** Stack maps ask it about superclasses, which it remembers. */
@Patch
@Benign
final class ClassHierarchyImpl_Caches {}
