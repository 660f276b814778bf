package jkiln.link;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a bootstrap method that has an {@link OfflineBootstrap} twin: a static method of the same class and name. A JVM
 * calls this method; jkiln calls the twin, while it builds.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OnlineBootstrap {}
