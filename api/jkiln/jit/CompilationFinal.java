package jkiln.jit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The field is constant to the run-time compiler, as final fields are. To change it, first call {@link
 * Directives#deoptimizeAndInvalidate}, or invalidate an {@link Assumption} that its readers test.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface CompilationFinal {
    /** How many levels of arrays have constant elements too. */
    int dimensions() default 0;
}
