package org.mutastic.bridge;

import com.grack.nanojson.JsonObject;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Runs the core as a process of its own, so that no fault of it can end the build's JVM, and relays its events. */
final class CoreProcess {
    private static final int KILLED_BY_SIGNAL = 128;

    private final BuildLog log;
    private final boolean showsEvents;
    private final List<String> errors = new ArrayList<>();
    private JsonObject finished = new JsonObject();

    CoreProcess(BuildLog log, boolean showsEvents) {
        this.log = log;
        this.showsEvents = showsEvents;
    }

    /** The run-finished event, which is empty until it comes. */
    JsonObject finished() {
        return finished;
    }

    /** Throws a BridgeException unless the run passes. */
    void run(File directory, Path stderr, List<String> command) throws IOException {
        Process core = new ProcessBuilder(command).directory(directory).redirectError(stderr.toFile()).start();
        Thread stopper = new Thread(core::destroy);
        Runtime.getRuntime().addShutdownHook(stopper);
        int status;
        try {
            core.getOutputStream().close();
            BlockingQueue<Optional<String>> lines = readInBackground(core);
            for (Optional<String> line = lines.take(); line.isPresent(); line = lines.take()) {
                relay(line.get());
            }
            status = core.waitFor();
        } catch (InterruptedException cancelled) {
            Thread.currentThread().interrupt();
            throw new BridgeException("mutastic was stopped, since the build was cancelled.");
        } finally {
            core.destroy();
            forget(stopper);
        }
        conclude(status, new String(Files.readAllBytes(stderr), StandardCharsets.UTF_8).trim());
    }

    private static void forget(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            throw new BridgeException("mutastic was stopped, since the build is ending.");
        }
    }

    /** A build is cancelled by an interrupt, which a read from a pipe would not notice. An empty item is the end. */
    private static BlockingQueue<Optional<String>> readInBackground(Process core) {
        BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
        Thread reader = new Thread(() -> {
            try (BufferedReader in =
                    new BufferedReader(new InputStreamReader(core.getInputStream(), StandardCharsets.UTF_8))) {
                for (String line = in.readLine(); line != null; line = in.readLine()) {
                    lines.add(Optional.of(line));
                }
            } catch (IOException closed) {
                // The core was stopped, which its exit status tells.
            } finally {
                lines.add(Optional.empty());
            }
        }, "mutastic events");
        reader.setDaemon(true);
        reader.start();
        return lines;
    }

    private void relay(String line) {
        JsonObject event = Json.parse(line);
        String text = event == null ? line : event.getString("text");
        String level = event == null ? "info" : event.getString("level", "info");
        if (event != null && "run-finished".equals(event.get("reason"))) {
            finished = event;
        }
        if (showsEvents) {
            log.bare(line);
        }
        if (text != null && level.equals("error")) {
            errors.add(text.trim());
        } else if (text != null && !showsEvents) {
            show(text, level, event != null && "annotation".equals(event.get("reason")));
        }
    }

    private void show(String text, String level, boolean isAnnotation) {
        if (isAnnotation) {
            // GitHub Actions sees a command only at the start of a line.
            log.bare(text);
            return;
        }
        for (String part : text.split("\n")) {
            if (level.equals("warning")) {
                log.warning(part);
            } else {
                log.info(part);
            }
        }
    }

    private void conclude(int status, String stderr) {
        if (status > KILLED_BY_SIGNAL) {
            errors.add("The mutastic core was ended by signal " + (status - KILLED_BY_SIGNAL)
                    + ". If nothing stopped it and memory did not run out, please report this as a bug.");
        } else if (status != 0 && errors.isEmpty() && stderr.isEmpty()) {
            errors.add("mutastic failed with exit status " + status + ".");
        }
        if (!stderr.isEmpty()) {
            errors.add(stderr);
        }
        if (status != 0) {
            throw new BridgeException(String.join("\n", errors));
        }
        errors.forEach(log::warning);
    }
}
