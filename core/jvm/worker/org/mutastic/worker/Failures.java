package org.mutastic.worker;

/** Puts what a test threw into words. A throwable's own methods may be mutated too, so none is trusted to return. */
final class Failures {
    private static final int MOST_CAUSES = 8;
    private static final int MOST_FRAMES = 8;
    private static final int MOST_WORDS = 60;
    private static final int LONGEST_MESSAGE = 600;

    private Failures() {}

    /** The throwable and its causes, a line each. */
    static String describe(Throwable failure) {
        StringBuilder text = new StringBuilder();
        for (int depth = 0; failure != null && depth < MOST_CAUSES; depth++, failure = causeOf(failure)) {
            text.append(depth == 0 ? "" : "\nCaused by: ").append(failure.getClass().getName());
            String message = messageOf(failure);
            if (message != null) {
                text.append(": ").append(message, 0, Math.min(message.length(), LONGEST_MESSAGE));
            }
        }
        return text.toString();
    }

    static String describeWithTrace(Throwable failure) {
        StringBuilder text = new StringBuilder(describe(failure));
        int shown = 0;
        for (StackTraceElement frame : failure.getStackTrace()) {
            if (shown < MOST_FRAMES && !frame.getClassName().matches("(org\\.junit|junit|org\\.testng|org\\.mutastic"
                    + "|java\\.lang\\.reflect|jdk\\.internal|sun\\.reflect|java\\.util)\\..*")) {
                text.append("\n    at ").append(frame);
                shown++;
            }
        }
        return text.toString();
    }

    /** The class names alone, each after a space. */
    static String causes(Throwable failure) {
        StringBuilder names = new StringBuilder();
        for (int depth = 0; failure != null && depth < MOST_CAUSES; depth++, failure = causeOf(failure)) {
            boolean isAboutBytecode = failure instanceof VerifyError || failure instanceof ClassFormatError;
            if (!isAboutBytecode || namesAnInvalidClass(String.valueOf(messageOf(failure)))) {
                names.append(' ').append(failure.getClass().getName());
            }
        }
        return names.toString();
    }

    /** An invalid class on the class path is our fault. One that the user's code generated is the mutant's doing. */
    private static boolean namesAnInvalidClass(String message) {
        for (String word : message.split("[\\s.,:;()'\"]+", MOST_WORDS)) {
            // The context has the reloaded copies, unless a test has changed it.
            if (isInvalid(word, Thread.currentThread().getContextClassLoader())
                    || isInvalid(word, ClassLoader.getSystemClassLoader())) {
                return true;
            }
        }
        return false;
    }

    private static boolean isInvalid(String className, ClassLoader loader) {
        try {
            // Asking for its methods links it, and so verifies it.
            Class.forName(className.replace('/', '.'), false, loader).getDeclaredMethods();
            return false;
        } catch (VerifyError | ClassFormatError invalid) {
            return Catalogue.isPresent(className);
        } catch (ClassNotFoundException | LinkageError noSuchClass) {
            return false;
        }
    }

    private static String messageOf(Throwable failure) {
        try {
            return failure.getMessage();
        } catch (RuntimeException | Error mutated) {
            return null;
        }
    }

    private static Throwable causeOf(Throwable failure) {
        try {
            return failure.getCause();
        } catch (RuntimeException | Error mutated) {
            return null;
        }
    }
}
