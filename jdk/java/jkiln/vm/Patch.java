package jkiln.vm;

import java.lang.annotation.*;

/**
 * Merges this class into the JDK class whose name ends before the last underscore: {@code System_Streams} into
 * {@code System}, and {@code Thread$FieldHolder_Status} into the nested class. Throughout the support code, the
 * two names mean the same class, so a cast through {@code Object} turns one into the other.
 *
 * <p>A member that is not marked {@link Alias}, {@link Replace} or {@link Original} is added. Constructors that
 * are not marked are ignored, and a patch has no static initializer.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE})
public @interface Patch {}
