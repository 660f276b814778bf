package java.lang;

import jdk.internal.vm.annotation.ForceInline;
import jdk.internal.vm.annotation.Stable;
import jkiln.vm.Alias;
import jkiln.vm.Assertions;
import jkiln.vm.Benign;
import jkiln.vm.Build;
import jkiln.vm.Computed;
import jkiln.vm.Hubs;
import jkiln.vm.Internal;
import jkiln.vm.Invoker;
import jkiln.vm.LeftOut;
import jkiln.vm.MetadataEntries;
import jkiln.vm.Patch;
import jkiln.vm.Recording;
import jkiln.vm.Replace;
import jkiln.vm.Reset;

/** What the JVM tells a class about itself. The builder fills in each field only if the program reads it. */
@Patch
@Benign
public final class Class_Shape {
    /** The image writer fills this in. */
    int hub;

    @Alias @Computed Class<?> componentType;
    @Alias @Computed char modifiers;
    @Alias @Computed boolean primitive;
    @Alias @Computed @Stable Module module;
    @Alias @Computed ClassLoader classLoader;
    @Alias @Reset String name;
    @Alias @Reset String packageName;

    @Computed public char accessFlags;
    @Computed int version;
    @Computed boolean hidden;
    @Computed boolean record;
    @Computed boolean local;
    @Computed boolean sealed;
    @Computed public boolean hasInitializer;
    @Computed Class<?> superclass;
    @Computed Class<?>[] interfaces;
    @Computed Class<?> declaringClass;
    @Computed Class<?> nestHost;
    @Computed Class<?>[] nestMembers;
    @Computed Class<?>[] memberClasses;
    @Computed Class<?>[] permittedSubclasses;
    @Computed Object[] enclosingMethod;
    @Computed String binarySimpleName;
    @Computed String genericSignature;
    /** The constants of an enum that is initialized at build time, or else an {@link Invoker} that gives them. */
    @Computed Object enumValues;
    /** An empty array of this class's instances, to make others like. */
    @Computed Object emptyArray;

    @Alias @Reset Object[] enumConstants;
    @Alias @Reset java.util.Map<String, ?> enumConstantDirectory;
    @Reset String simpleName;

    private Class_Shape() {}

    private Class<?> self() {
        return (Class<?>) (Object) this;
    }

    @Replace
    String initClassName() {
        return name = Hubs.name(self()).intern();
    }

    @Replace
    @ForceInline
    Object cast(Object object) {
        if (object != null && !self().isInstance(object)) {
            throw cannotCast(object);
        }
        return object;
    }

    @Internal
    private ClassCastException cannotCast(Object object) {
        return new ClassCastException(cannotCastMsg(object));
    }

    @Alias
    native String cannotCastMsg(Object object);

    @Replace
    Class<?> getSuperclass() {
        return superclass;
    }

    /** Neither this nor the simple name goes through the reflection cache, which holds much else. */
    @Replace
    Class<?>[] getInterfaces(boolean copy) {
        return copy ? interfaces.clone() : interfaces;
    }

    @Replace
    String getSimpleName() {
        String known = simpleName;
        return known != null ? known : (simpleName = getSimpleName0());
    }

    @Alias
    native String getSimpleName0();

    @Replace
    String getSimpleBinaryName0() {
        return binarySimpleName;
    }

    @Replace
    boolean hasEnclosingMethodInfo() {
        return local;
    }

    @Replace
    Object[] getEnclosingMethod0() {
        return enclosingMethod;
    }

    @Replace
    Class<?> getDeclaringClass0() {
        return declaringClass;
    }

    @Replace
    Class<?>[] getDeclaredClasses0() {
        return memberClasses.clone();
    }

    @Replace
    Class<?> getNestHost0() {
        return nestHost;
    }

    @Replace
    Class<?>[] getNestMembers0() {
        return nestMembers.clone();
    }

    @Replace
    Class<?>[] getPermittedSubclasses0() {
        return permittedSubclasses == null ? null : permittedSubclasses.clone();
    }

    @Replace
    boolean isSealed() {
        return sealed;
    }

    @Replace
    String getGenericSignature0() {
        return genericSignature;
    }

    @Replace
    boolean isHidden() {
        return hidden && superclass != java.lang.reflect.Proxy.class;
    }

    @Replace
    boolean isRecord0() {
        return record;
    }

    @Replace
    int getClassFileVersion0() {
        return version;
    }

    @Replace
    int getClassAccessFlagsRaw0() {
        return accessFlags;
    }

    @Replace
    boolean desiredAssertionStatus() {
        return Assertions.desiredFor(self().getClassLoader(), self().getName());
    }

    /** Calls {@code values()} without reflection. */
    @Replace
    Object[] getEnumConstantsShared() {
        if (enumConstants == null && enumValues != null) {
            enumConstants = Build.settle((Object[]) (enumValues instanceof Invoker values ? values.run() : enumValues));
        }
        return enumConstants;
    }

    /** The length must not be negative. */
    public Object newArray(int length) {
        if (emptyArray == null) {
            if (self() == void.class) {
                throw new IllegalArgumentException();
            }
            throw LeftOut.array(self());
        }
        if (Recording.takesAll()) {
            Recording.add(MetadataEntries.array(self()));
        }
        return Build.newArrayLike(emptyArray, length);
    }
}
