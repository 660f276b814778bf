package jkiln.vm;

import java.lang.annotation.*;

/** Changes although it is final or stable, so it is never folded. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD})
public @interface Mutable {}
