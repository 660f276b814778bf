package jkiln.data;

/** Stands in for {@code MessageFormat}, which reaches every other format, where the JDK only names time zones. */
public final class TextTemplates {
    private TextTemplates() {}

    /** The template has quotes and places such as <code>{0}</code>, and the arguments are strings. */
    public static String fill(String template, Object[] arguments) {
        StringBuilder out = new StringBuilder();
        boolean isQuoted = false;
        for (int index = 0; index < template.length(); index++) {
            char next = template.charAt(index);
            if (template.startsWith("''", index)) {
                out.append(template.charAt(++index));
            } else if (next == '\'') {
                isQuoted = !isQuoted;
            } else if (next == '{' && !isQuoted) {
                out.append((String) arguments[template.charAt(index + 1) - '0']);
                index += 2;
            } else {
                out.append(next);
            }
        }
        return out.toString();
    }
}
