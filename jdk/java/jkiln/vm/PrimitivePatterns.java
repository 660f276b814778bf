package jkiln.vm;

import java.lang.runtime.ExactConversionsSupport;

/** The labels of a {@code switch} that name a primitive type. */
@Internal
final class PrimitivePatterns {
    private PrimitivePatterns() {}

    /** {@code type} is a descriptor. Unless the selector {@code converts}, it must be of exactly that type. */
    static boolean matches(Object selector, char type, boolean converts) {
        return switch (selector) {
            case Boolean _ -> type == 'Z';
            case Byte number -> type == 'B' || converts && fits(number, type);
            case Short number -> type == 'S' || converts && fits(number, type);
            case Character letter -> type == 'C' || converts && fits(letter, type);
            case Integer number -> type == 'I' || converts && fits(number, type);
            case Long number -> type == 'J' || converts && fits(number, type);
            case Float number -> type == 'F' || converts && fractionFits(number, type);
            case Double number -> type == 'D' || converts && fractionFits(number, type);
            default -> false;
        };
    }

    private static boolean fits(long number, char type) {
        return switch (type) {
            case 'B' -> number == (byte) number;
            case 'S' -> number == (short) number;
            case 'C' -> number == (char) number;
            case 'I' -> number == (int) number;
            case 'F' -> ExactConversionsSupport.isLongToFloatExact(number);
            case 'D' -> ExactConversionsSupport.isLongToDoubleExact(number);
            default -> type == 'J';
        };
    }

    private static boolean fractionFits(double number, char type) {
        return switch (type) {
            case 'D' -> true;
            case 'F' -> ExactConversionsSupport.isDoubleToFloatExact(number);
            default -> ExactConversionsSupport.isDoubleToLongExact(number) && fits((long) number, type);
        };
    }
}
