import java.io.File;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassHierarchyResolver;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Verify CLASS_PATH PATH...: runs the JDK's verifier on every class under the paths, in jars too. Needs JDK 24. */
public final class Verify {
    private static final int MOST_SHOWN = 20;

    private final ClassFile verifier;
    private int classes;
    private int failures;

    private Verify(ClassLoader loader) {
        verifier = ClassFile.of(ClassFile.ClassHierarchyResolverOption.of(
                ClassHierarchyResolver.ofResourceParsing(loader).cached()));
    }

    public static void main(String[] arguments) throws IOException {
        List<URL> classPath = new ArrayList<>();
        for (String entry : arguments[0].split(File.pathSeparator)) {
            classPath.add(Path.of(entry).toUri().toURL());
        }
        Verify verify = new Verify(new URLClassLoader(classPath.toArray(URL[]::new)));
        for (int i = 1; i < arguments.length; i++) {
            verify.tree(Path.of(arguments[i]));
        }
        System.out.println(verify.classes + " classes verified, " + verify.failures + " failed");
        System.exit(verify.failures == 0 && verify.classes > 0 ? 0 : 1);
    }

    private void tree(Path root) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                if (file.toString().endsWith(".class")) {
                    check(file);
                } else if (file.toString().endsWith(".jar") && root.relativize(file).getNameCount() <= 2) {
                    tree(FileSystems.newFileSystem(file).getPath("/"));
                }
            }
        }
    }

    private void check(Path file) throws IOException {
        classes++;
        List<VerifyError> errors = verifier.verify(Files.readAllBytes(file));
        if (!errors.isEmpty() && failures++ < MOST_SHOWN) {
            System.out.println(file + ": " + errors.get(0).getMessage());
        }
    }
}
