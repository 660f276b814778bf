package java.lang.reflect;

import jkiln.vm.Build;
import jkiln.vm.Computed;
import jkiln.vm.Internal;
import jkiln.vm.Invoker;
import jkiln.vm.LeftOut;
import jkiln.vm.MetadataEntries;
import jkiln.vm.Recording;
import jkiln.vm.Reset;

/**
 * One class's fields, methods or constructors, and the means to use them. The arrays go by the members' slots, and end
 * with the last that can be used. The builder fills in each only if the program reads it.
 */
@Internal
@SuppressWarnings("exports") // Only support code sees it.
public final class MemberTable {
    Class<?> clazz;
    int sort;

    /** For {@link MemberDecoder}. The bytes may be {@link jkiln.data.Deflated}. */
    @Computed Object data;
    @Computed Class<?>[] types;
    @Computed Invoker[] methodInvokers;
    @Computed Invoker[] constructorInvokers;
    @Computed Invoker[] exactInvokers;
    @Computed int[] offsets;
    @Computed Object[] cells;

    /** What code sees at build time. */
    @Computed private Member[] built;
    @Reset private volatile Member[] decoded;

    private MemberTable() {}

    public static Field[] fields(MemberTable table, Class<?> type, boolean publicOnly) {
        if (Build.isBuildTime()) {
            return (Field[]) built(table, type, publicOnly);
        }
        if (!publicOnly && table != null && table.decoded instanceof Field[] known) {
            return known;
        }
        Field[] fields = decoder(table, type, publicOnly).fields();
        table.keep(fields, publicOnly);
        return fields;
    }

    public static Method[] methods(MemberTable table, Class<?> type, boolean publicOnly) {
        if (Build.isBuildTime()) {
            return (Method[]) built(table, type, publicOnly);
        }
        if (!publicOnly && table != null && table.decoded instanceof Method[] known) {
            return known;
        }
        Method[] methods = decoder(table, type, publicOnly).methods();
        table.keep(methods, publicOnly);
        return methods;
    }

    public static Constructor<?>[] constructors(MemberTable table, Class<?> type, boolean publicOnly) {
        if (Build.isBuildTime()) {
            return (Constructor<?>[]) built(table, type, publicOnly);
        }
        if (!publicOnly && table != null && table.decoded instanceof Constructor<?>[] known) {
            return known;
        }
        Constructor<?>[] constructors = decoder(table, type, publicOnly).constructors();
        table.keep(constructors, publicOnly);
        return constructors;
    }

    private void keep(Member[] members, boolean publicOnly) {
        if (!publicOnly) {
            decoded = members;
        }
    }

    private static MemberDecoder decoder(MemberTable table, Class<?> type, boolean publicOnly) {
        if (table == null || table.data == null) {
            throw LeftOut.members(type);
        }
        if (Recording.takesAll()) {
            Recording.add(MetadataEntries.type(type.getName(), ""));
        }
        return new MemberDecoder(table, publicOnly);
    }

    /** A list that needs a missing class is left to run time, where it fails as it does on the JVM. */
    private static Member[] built(MemberTable table, Class<?> type, boolean publicOnly) {
        if (table.built == null) {
            throw LeftOut.members(type);
        }
        Member[] selected = table.built.clone();
        int count = 0;
        for (Member member : selected) {
            if (!publicOnly || Modifier.isPublic(member.getModifiers())) {
                selected[count++] = member;
            }
        }
        return java.util.Arrays.copyOf(selected, count);
    }
}
