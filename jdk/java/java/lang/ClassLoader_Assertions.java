package java.lang;

import java.util.HashMap;
import java.util.Map;
import java.util.StringTokenizer;
import jkiln.data.Settings;
import jkiln.management.Probes;
import jkiln.vm.Alias;
import jkiln.vm.Assertions;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;

/** Takes the assertion options from the build, or else from the run. */
@Patch
public final class ClassLoader_Assertions {
    @Alias Object assertionLock;
    @Alias Map<String, Boolean> packageAssertionStatus;
    @Alias Map<String, Boolean> classAssertionStatus;

    private ClassLoader_Assertions() {}

    @Alias
    native boolean desiredAssertionStatus(String className);

    public boolean status(String className) {
        synchronized (assertionLock) {
            if (classAssertionStatus == null) {
                initializeJavaAssertionMaps();
            }
            return desiredAssertionStatus(className);
        }
    }

    @Replace
    void initializeJavaAssertionMaps() {
        classAssertionStatus = new HashMap<>();
        packageAssertionStatus = new HashMap<>();
        String words = Settings.assertions.isEmpty() ? String.join(" ", Probes.options()) : Settings.assertions;
        for (StringTokenizer options = new StringTokenizer(words); options.hasMoreTokens(); ) {
            String option = options.nextToken();
            int colon = option.indexOf(':');
            String flag = colon < 0 ? option : option.substring(0, colon);
            boolean enables = flag.equals("-ea") || flag.equals("-enableassertions");
            if (enables || flag.equals("-da") || flag.equals("-disableassertions")) {
                apply(colon < 0 ? "" : option.substring(colon + 1), enables);
            }
        }
    }

    private void apply(String scope, boolean enables) {
        if (scope.isEmpty()) {
            setDefaultAssertionStatus(enables);
        } else if (scope.endsWith("...")) {
            setPackageAssertionStatus(scope.equals("...") ? null : scope.substring(0, scope.length() - 3), enables);
        } else {
            setClassAssertionStatus(scope, enables);
        }
    }

    @Replace
    void setDefaultAssertionStatus(boolean enables) {
        setDefault(enables);
        Assertions.noteChange();
    }

    @Replace
    void setPackageAssertionStatus(String name, boolean enables) {
        setForPackage(name, enables);
        Assertions.noteChange();
    }

    @Replace
    void setClassAssertionStatus(String name, boolean enables) {
        setForClass(name, enables);
        Assertions.noteChange();
    }

    @Original("setDefaultAssertionStatus")
    private native void setDefault(boolean enables);

    @Original("setPackageAssertionStatus")
    private native void setForPackage(String name, boolean enables);

    @Original("setClassAssertionStatus")
    private native void setForClass(String name, boolean enables);
}
