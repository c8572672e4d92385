package org.mutastic.bridge;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The native core, which a plugin has on its class path as the artifact mutastic-core. Beside the files lies an
 * index: a digest of them all, then the permissions and the path of each, as in "rwxr-xr-x bin/mutastic".
 */
final class PackedCore {
    private PackedCore() {}

    /** Returns the command. Each file appears whole or not at all, so builds may share the cache at any moment. */
    static Path unpack(Path cache) throws IOException {
        String platform = (System.getProperty("os.name") + "-" + System.getProperty("os.arch"))
                .toLowerCase(Locale.ROOT).replace("amd64", "x86_64").replace(" ", "");
        String folder = "/org/mutastic/core/" + platform + "/";
        InputStream packedIndex = PackedCore.class.getResourceAsStream(folder + "index");
        if (packedIndex == null) {
            throw new BridgeException("mutastic has no core for " + platform
                    + ". Run this build on linux-x86_64, or leave mutastic out here by setting mutastic.skip=true.");
        }
        List<String> index;
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(packedIndex, StandardCharsets.UTF_8))) {
            index = lines.lines().collect(Collectors.toList());
        }
        Path home = cache.resolve("core-" + index.get(0));
        for (String line : index.subList(1, index.size())) {
            String[] modeAndPath = line.split(" ", 2);
            Path file = home.resolve(modeAndPath[1]);
            if (!Files.exists(file)) {
                Path partial = Files.createTempFile(Files.createDirectories(file.getParent()), ".", ".partial");
                try (InputStream content = PackedCore.class.getResourceAsStream(folder + modeAndPath[1])) {
                    Files.copy(content, partial, StandardCopyOption.REPLACE_EXISTING);
                }
                Files.setPosixFilePermissions(partial, PosixFilePermissions.fromString(modeAndPath[0]));
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            }
        }
        return home.resolve("bin/mutastic");
    }
}
