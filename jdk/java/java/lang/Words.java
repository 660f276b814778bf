package java.lang;

/** Where the JDK's word iterator would break a run of letters and digits. */
final class Words {
    private static final int OTHER = 0;
    private static final int LETTER = 1;
    private static final int DIGIT = 2;
    /** Shifts a kind of character to the punctuation that may stand between two of them. */
    private static final int BETWEEN = 2;
    private static final int MARK = 16;
    private static final int IGNORED = 32;
    /** Ends a word, though a number may follow. */
    private static final int DANDA = 64;

    private Words() {}

    /** Whether the characters on both sides of the position belong to one word. */
    static boolean continuesAt(String text, int position) {
        if (position == 0 || position == text.length()) {
            return false;
        }
        // That iterator also breaks after a supplementary character, unless the text starts with it.
        if (position > 2 && Character.isSupplementaryCodePoint(text.codePointBefore(position))) {
            return false;
        }
        int left = previous(text, position);
        int right = next(text, position);
        int before = kindBefore(text, left);
        int after = kindAt(text, right);
        if (before == MARK) {
            before = baseBefore(text, left);
            if (!isAlphanumeric(before)) {
                return false;
            }
        }
        if (isAlphanumeric(before)) {
            return right > position
                    || isAlphanumeric(after)
                    || after == MARK
                    || after == DANDA && before == LETTER
                    || (after & before << BETWEEN) != 0 && kindAt(text, next(text, right + 1)) == before;
        }
        int earlier = left == 0 ? OTHER : baseBefore(text, left - 1);
        return before == DANDA
                ? earlier == LETTER && after == DIGIT
                : isAlphanumeric(after) && (before & after << BETWEEN) != 0 && earlier == after;
    }

    private static boolean isAlphanumeric(int kind) {
        return kind == LETTER || kind == DIGIT;
    }

    private static int next(String text, int position) {
        while (kindAt(text, position) == IGNORED) {
            position = text.offsetByCodePoints(position, 1);
        }
        return position;
    }

    private static int previous(String text, int position) {
        while (kindBefore(text, position) == IGNORED) {
            position = text.offsetByCodePoints(position, -1);
        }
        return position;
    }

    /** The kind of the last character that is neither ignored nor a mark. */
    private static int baseBefore(String text, int position) {
        while ((kindBefore(text, position) & (MARK | IGNORED)) != 0) {
            position = text.offsetByCodePoints(position, -1);
        }
        return kindBefore(text, position);
    }

    private static int kindAt(String text, int position) {
        return position < text.length() ? kind(text.codePointAt(position)) : OTHER;
    }

    private static int kindBefore(String text, int position) {
        return position > 0 ? kind(text.codePointBefore(position)) : OTHER;
    }

    private static int kind(int codePoint) {
        return switch (codePoint) {
            case '"', '\'', '.' -> (LETTER | DIGIT) << BETWEEN;
            case ',', 0x066b -> DIGIT << BETWEEN;
            case 0x00ad, 0x2027 -> LETTER << BETWEEN;
            case 0x0964, 0x0965 -> DANDA;
            default -> isChineseOrKana(codePoint) ? OTHER : kindOfCategory(Character.getType(codePoint));
        };
    }

    private static int kindOfCategory(int category) {
        return switch (category) {
            case Character.UPPERCASE_LETTER, Character.LOWERCASE_LETTER, Character.TITLECASE_LETTER,
                    Character.MODIFIER_LETTER, Character.OTHER_LETTER, Character.COMBINING_SPACING_MARK -> LETTER;
            case Character.DECIMAL_DIGIT_NUMBER, Character.LETTER_NUMBER, Character.OTHER_NUMBER -> DIGIT;
            case Character.DASH_PUNCTUATION, Character.CONNECTOR_PUNCTUATION -> LETTER << BETWEEN;
            case Character.NON_SPACING_MARK, Character.ENCLOSING_MARK -> MARK;
            case Character.FORMAT -> IGNORED;
            default -> OTHER;
        };
    }

    /** These form words of their own. */
    private static boolean isChineseOrKana(int c) {
        return c == 0x3005 || c >= 0x4e00 && c <= 0x9fa5 || c >= 0xf900 && c <= 0xfa2d
                || c >= 0x3041 && c <= 0x3094 || c == 0x309d || c == 0x309e || c >= 0x30a1 && c <= 0x30fe;
    }
}
