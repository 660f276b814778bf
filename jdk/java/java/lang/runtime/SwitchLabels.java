package java.lang.runtime;

import java.lang.Enum.EnumDesc;
import java.util.List;
import java.util.Objects;
import jkiln.vm.Unboxing;

/** Searches the labels of a switch that was linked at run time. */
final class SwitchLabels {
    private SwitchLabels() {}

    static int firstMatch(List<Object> labels, Object selector, int start) {
        int index = Objects.checkIndex(start, labels.size() + 1);
        while (selector != null && index < labels.size() && !matches(labels.get(index), selector)) {
            index++;
        }
        return selector == null ? -1 : index;
    }

    private static boolean matches(Object label, Object selector) {
        return switch (label) {
            case Class<?> type -> type.isInstance(selector);
            case Integer number -> Unboxing.isEqual(selector, number);
            case EnumDesc<?> constant -> selector instanceof Enum<?> value
                    && value.name().equals(constant.constantName())
                    && value.getDeclaringClass().descriptorString().equals(constant.constantType().descriptorString());
            default -> label.equals(selector);
        };
    }
}
