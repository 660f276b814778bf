package jkiln.vm;

import java.lang.annotation.*;

/** Never folded. Once the JDK has booted, an initializer that touches it runs at run time. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD})
public @interface RunTimeState {}
