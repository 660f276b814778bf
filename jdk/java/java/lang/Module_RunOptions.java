package java.lang;

import jdk.internal.loader.ClassLoaders;
import jkiln.management.Probes;
import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Reset;

/** The boot layer is made during the build, so the run's {@code --add-opens} and {@code --add-exports} count as later changes. */
@Patch
final class Module_RunOptions {
    @Reset private static volatile String[] runOptions;

    @Replace
    private boolean isReflectivelyExportedOrOpened(String packageName, Module other, boolean open) {
        if (isChangedByCode(packageName, other, open)) {
            return true;
        }
        if (Build.isBooting() || other.getClassLoader() != ClassLoaders.appClassLoader()) {
            return false;
        }
        Build.requireRunTime();
        if (runOptions == null) {
            runOptions = Probes.options();
        }
        String subject = ((Module) (Object) this).getName() + "/" + packageName + "=";
        String target = "," + (other.isNamed() ? other.getName() : "ALL-UNNAMED") + ",";
        for (String option : runOptions) {
            int start = option.indexOf('=') + 1;
            boolean suffices = option.startsWith("--add-opens=") || !open && option.startsWith("--add-exports=");
            if (suffices && option.startsWith(subject, start)
                    && ("," + option.substring(start + subject.length()) + ",").contains(target)) {
                return true;
            }
        }
        return false;
    }

    @Original("isReflectivelyExportedOrOpened")
    private native boolean isChangedByCode(String packageName, Module other, boolean open);
}
