package java.util;

import jkiln.vm.Patch;

/** Lets the glue name this private class. */
@Patch
final class DualPivotQuicksort$Sorter_Name {}
