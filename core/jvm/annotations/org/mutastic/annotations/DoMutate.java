package org.mutastic.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Scores the mutants that an arid rule would skip here, such as those in log lines and {@code toString()}. It reaches
 * the lambdas and classes inside what it marks, and overrides an enclosing {@link DoNotMutate}, a {@code skip} rule and
 * an ignore.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target({ElementType.TYPE, ElementType.METHOD, ElementType.CONSTRUCTOR})
public @interface DoMutate {
    /** Why, for whoever reads the source. */
    String value() default "";
}
