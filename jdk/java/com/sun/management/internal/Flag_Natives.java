package com.sun.management.internal;

import com.sun.management.VMOption$Origin_Access;
import java.util.ArrayList;
import java.util.List;
import jkiln.management.Probes;
import jkiln.vm.Alias;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.RunProperties;

/** The options that an executable has, and those by which libraries ask about its heap's layout. None can be set. */
@Patch
final class Flag_Natives {
    @Alias private String name;

    @Alias
    Flag_Natives(String name, Object value, boolean isWriteable, boolean isExternal, VMOption$Origin_Access origin) {}

    @Replace
    private static void initialize() {}

    @Replace
    static List<Flag_Natives> getAllFlags() {
        List<Flag_Natives> flags = new ArrayList<>();
        Object[] fixed = {
            "UseSerialGC", true, "UseG1GC", false, "UseParallelGC", false, "UseZGC", false, "UseShenandoahGC", false,
            "UseCompressedOops", true, "UseCompressedClassPointers", true, "UseCompactObjectHeaders", true,
            "CompactStrings", true, "ObjectAlignmentInBytes", 8L, "MaxHeapSize", Runtime.getRuntime().maxMemory(),
            "InitialHeapSize", Probes.initialHeap(),
            "MaxDirectMemorySize", Long.valueOf(RunProperties.get("sun.nio.MaxDirectMemorySize", "0")),
        };
        for (int index = 0; index < fixed.length; index += 2) {
            flags.add(new Flag_Natives((String) fixed[index], fixed[index + 1], false, true, VMOption$Origin_Access.DEFAULT));
        }
        Object[] defaults = {
            "HeapDumpOnOutOfMemoryError", false, "HeapDumpPath", "", "ExitOnOutOfMemoryError", false,
            "CrashOnOutOfMemoryError", false, "PrintGC", false, "DisableExplicitGC", false, "UseContainerSupport", true,
            "MaxRAMPercentage", 25.0, "ActiveProcessorCount", -1L,
        };
        for (int index = 0; index < defaults.length; index += 2) {
            String given = Probes.option((String) defaults[index]);
            flags.add(new Flag_Natives((String) defaults[index], given != null ? given : defaults[index + 1], false, true,
                    given != null ? VMOption$Origin_Access.ENVIRON_VAR : VMOption$Origin_Access.DEFAULT));
        }
        return flags;
    }

    @Replace
    static Flag_Natives getFlag(String wanted) {
        for (Flag_Natives flag : getAllFlags()) {
            if (flag.name.equals(wanted)) {
                return flag;
            }
        }
        return null;
    }
}
