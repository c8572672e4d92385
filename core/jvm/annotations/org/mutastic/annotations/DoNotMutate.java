package org.mutastic.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Skips every mutant here, and in the lambdas and classes inside what it marks. A nearer {@link DoMutate} overrides it.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface DoNotMutate {
    /** Why, for whoever reads the source. */
    String value() default "";
}
