package jkiln.data;

import java.util.ResourceBundle;

/** Shows the JDK's rare warnings in a program that does no logging of its own. */
public final class PlainLogger implements System.Logger {
    private final String name;

    public PlainLogger(String name) {
        this.name = name;
    }

    @Override
    public String getName() {
        return name;
    }

    @Override
    public boolean isLoggable(Level level) {
        return level.getSeverity() >= Level.INFO.getSeverity();
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String message, Throwable thrown) {
        if (isLoggable(level)) {
            System.err.println(level.getName() + ": " + message);
            if (thrown != null) {
                thrown.printStackTrace();
            }
        }
    }

    @Override
    public void log(Level level, ResourceBundle bundle, String format, Object... parameters) {
        if (isLoggable(level)) {
            String message = format;
            for (int index = 0; parameters != null && index < parameters.length; index++) {
                message = message.replace("{" + index + "}", String.valueOf(parameters[index]));
            }
            log(level, bundle, message, (Throwable) null);
        }
    }
}
