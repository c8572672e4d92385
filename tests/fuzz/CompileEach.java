import javax.tools.ToolProvider;

/** Runs javac once for each argument, whose parts are between tabs, without starting a JVM for each. */
final class CompileEach {
    private CompileEach() {}

    public static void main(String[] calls) {
        for (String call : calls) {
            if (ToolProvider.getSystemJavaCompiler().run(null, null, null, call.split("\t")) != 0) {
                System.exit(1);
            }
        }
    }
}
