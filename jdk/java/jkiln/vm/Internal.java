package jkiln.vm;

import java.lang.annotation.*;

/** Left out of stack traces. On a class, it marks every method. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Internal {}
