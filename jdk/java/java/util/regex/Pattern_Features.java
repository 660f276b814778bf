package java.util.regex;

import jdk.internal.vm.annotation.ForceInline;
import jkiln.data.Features;
import jkiln.vm.Alias;
import jkiln.vm.Build;
import jkiln.vm.Original;
import jkiln.vm.Patch;
import jkiln.vm.Replace;
import jkiln.vm.Unsupported;

/** Keeps Unicode's names, properties and normalizer out of programs whose patterns cannot ask for them. */
@Patch
final class Pattern_Features {
    @Alias int flags0;

    @Replace
    @ForceInline
    boolean has(int flag) {
        return (flag != Pattern.CANON_EQ || Build.isBuildTime() || Features.canonicalEquivalence)
                && (flags0 & flag) != 0;
    }

    @Replace("N")
    int namedCharacter() {
        if (!Build.isBuildTime() && !Features.characterNames) {
            throw Unsupported.leftOut("The escape", "\\N");
        }
        return parseName();
    }

    @Original("N")
    native int parseName();

    @Replace
    Pattern.CharPredicate family(boolean isSingleLetter, boolean isComplement) {
        if (!Build.isBuildTime() && !Features.characterProperties) {
            throw Unsupported.leftOut("The escape", "\\p");
        }
        return parseProperty(isSingleLetter, isComplement);
    }

    @Original("family")
    native Pattern.CharPredicate parseProperty(boolean isSingleLetter, boolean isComplement);
}
