package jkiln.link;

import java.lang.constant.ConstantDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.util.List;
import java.util.Objects;

/**
 * What an {@link OfflineBootstrap} decides: a method, and the constants that precede the call site's own arguments. The
 * method is adapted to the site as by {@code asType}. For a dynamic constant, it is called once, and gives the value.
 * Names are resolved with the rights of the class that has the site.
 */
public sealed interface Linkage {
    /** {@return the leading arguments} */
    List<ConstantDesc> constants();

    /**
     * {@return a linkage to a member that exists}
     *
     * @param member a method, a constructor, or an access of a field
     * @param constants the leading arguments
     */
    static Linkage target(DirectMethodHandleDesc member, ConstantDesc... constants) {
        return new Target(member, List.of(constants));
    }

    /**
     * {@return a linkage to a static method of a new class} That becomes a hidden nestmate of the caller, so it must be in
     * the caller's package.
     *
     * @param classFile the class
     * @param name the method's name
     * @param type the method's type
     * @param constants the leading arguments
     */
    static Linkage generated(byte[] classFile, String name, MethodTypeDesc type, ConstantDesc... constants) {
        return new Generated(classFile, name, type, List.of(constants));
    }

    /** See {@link Linkage#target}. */
    record Target(DirectMethodHandleDesc member, List<ConstantDesc> constants) implements Linkage {
        public Target {
            Objects.requireNonNull(member, "member");
            constants = List.copyOf(constants);
        }
    }

    /** See {@link Linkage#generated}. */
    record Generated(byte[] classFile, String name, MethodTypeDesc type, List<ConstantDesc> constants) implements Linkage {
        public Generated {
            classFile = classFile.clone();
            Objects.requireNonNull(name, "name");
            Objects.requireNonNull(type, "type");
            constants = List.copyOf(constants);
        }

        @Override
        public byte[] classFile() {
            return classFile.clone();
        }
    }
}
