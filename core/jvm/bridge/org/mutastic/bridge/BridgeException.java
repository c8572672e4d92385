package org.mutastic.bridge;

/** A failure that is worded for the build's log, cause then cure. A stack trace would add nothing to it. */
public final class BridgeException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public BridgeException(String message) {
        super(message, null, false, false);
    }
}
