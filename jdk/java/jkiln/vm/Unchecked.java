package jkiln.vm;

import java.lang.annotation.*;

/** Does not test for stack overflow, and so must need little stack. On a class, it marks every method. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Unchecked {}
