import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.tools.ToolProvider;
import org.junit.runner.JUnitCore;

/** Compiles each edited source in the file that it is given, and runs a JUnit 4 suite on it in a new class loader. */
public final class ByHand {
    private static final int PATIENCE_IN_SECONDS = 8;

    private ByHand() {
    }

    /** The arguments: a file of edited sources, a file of test classes, the classes and the test classes. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        PrintStream results = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.setErr(System.out);
        List<String> tests = Files.readAllLines(Path.of(arguments[1]));
        for (String source : Files.readAllLines(Path.of(arguments[0]))) {
            File folder = new File(source).getParentFile();
            int status = ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", "-encoding", "UTF-8",
                    "-cp", arguments[2], "-d", folder.getPath(), source);
            URL[] path = {folder.toURI().toURL(), Path.of(arguments[2]).toUri().toURL(),
                Path.of(arguments[3]).toUri().toURL()};
            results.println(folder.getName() + " " + (status == 0 ? verdict(path, tests) : "uncompilable"));
        }
        System.exit(0);
    }

    @SuppressWarnings("deprecation")
    private static String verdict(URL[] path, List<String> tests) throws IOException, InterruptedException {
        try (URLClassLoader loader = new URLClassLoader(path)) {
            loader.setDefaultAssertionStatus(true);
            FutureTask<Boolean> suite = new FutureTask<>(() -> passes(loader, tests));
            Thread thread = new Thread(suite);
            thread.setContextClassLoader(loader);
            thread.start();
            try {
                return suite.get(PATIENCE_IN_SECONDS, TimeUnit.SECONDS) ? "missed" : "caught";
            } catch (ExecutionException | TimeoutException failure) {
                while (thread.isAlive()) {
                    thread.stop();
                    thread.join(20);
                }
                return "caught";
            }
        }
    }

    private static boolean passes(ClassLoader loader, List<String> tests) throws ClassNotFoundException {
        for (String test : tests) {
            if (!new JUnitCore().run(loader.loadClass(test)).wasSuccessful()) {
                return false;
            }
        }
        return true;
    }
}
