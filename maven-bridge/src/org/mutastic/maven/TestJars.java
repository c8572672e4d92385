package org.mutastic.maven;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.zip.ZipFile;
import org.mutastic.bridge.BridgeException;

/** Where the selected tests lie: with dependenciesToScan, that may be anywhere on the class path. */
final class TestJars {
    private TestJars() {}

    /** `classPath` starts with the module's own test classes, which always count. */
    static List<String> holding(List<String> tests, List<String> classPath) {
        List<String> missing =
                tests.stream().map(test -> test.replace('.', '/') + ".class").collect(Collectors.toList());
        List<String> entries = new ArrayList<>();
        for (String entry : classPath) {
            File file = new File(entry);
            boolean isOwn = entry.equals(classPath.get(0));
            if (file.isDirectory() && (missing.removeIf(name -> new File(file, name).exists()) || isOwn)) {
                entries.add(entry);
            } else if (!missing.isEmpty() && file.isFile() && entry.endsWith(".jar")) {
                try (ZipFile jar = new ZipFile(file)) {
                    if (missing.removeIf(name -> jar.getEntry(name) != null)) {
                        entries.add(entry);
                    }
                } catch (IOException failure) {
                    throw new BridgeException("Cannot read " + entry + ": " + failure.getMessage());
                }
            }
        }
        return entries;
    }
}
