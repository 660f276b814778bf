package jkiln.jit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The run-time compiler unrolls the method's loops, whose bounds must be constant to it. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface ExplodeLoop {
    /**
     * Iterations of an outermost loop that start with equal constants become one. That turns a loop that dispatches
     * bytecodes into the control flow of the interpreted function.
     */
    boolean merge() default false;
}
