import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.mutastic.probe.Link;
import org.mutastic.probe.Probe;

/**
 * Behaviour CLASSES OUT: calls the public static methods of class Samples on a grid of inputs, in the forms that
 * `weave` wrote to OUT. Prints `fault ...` wherever the woven form or its counters disagree with the plain form,
 * `mutant ID METHOD DIGEST` for each method that reaches a mutant, and `edited METHOD DIGEST` for class Edited.
 */
public final class Behaviour {
    private static final Map<Class<?>, List<?>> VALUES = Map.of(
            int.class, List.of(-3, 0, 1, 2, 7, Integer.MAX_VALUE),
            long.class, List.of(-5L, 0L, 3L, Long.MAX_VALUE),
            double.class, List.of(Double.NaN, 0.0, -0.0, 1.5, 3.0),
            boolean.class, List.of(false, true),
            String.class, Arrays.asList("", "a", "12", "+abb3", "xb7y", " Ab-c-1 ", null),
            List.class, List.of(List.of(), List.of(3), List.of(2, 1, 2, -4, 9)));

    /** One call of a woven method with no mutant on. */
    private static final class Call {
        private final List<Object> input;
        private final BitSet counted = new BitSet();
        private String outcome;

        Call(List<Object> input) {
            this.input = input;
        }
    }

    private final Path classes;
    private final Path out;
    private final Map<String, Method> woven;
    private final Map<String, List<Call>> calls = new TreeMap<>();

    private Behaviour(Path classes, Path out) throws Exception {
        this.classes = classes;
        this.out = out;
        woven = methods("Samples", out.resolve("woven/0").resolve(classes.getFileName()));
    }

    public static void main(String[] arguments) throws Exception {
        Link.claim();
        Behaviour behaviour = new Behaviour(Path.of(arguments[0]), Path.of(arguments[1]));
        behaviour.record();
        for (String row : Files.readAllLines(behaviour.out.resolve("mutants.tsv"))) {
            String[] cells = row.split("\t");
            behaviour.judge(cells[0], "1".equals(cells[8]), Integer.parseInt(cells[9]), Integer.parseInt(cells[10]));
        }
        if (Files.exists(Path.of("test-classes/Edited.class"))) {
            for (Method method : methods("Edited", Path.of("test-classes"), behaviour.classes).values()) {
                List<String> outcomes = new ArrayList<>();
                for (List<Object> input : inputs(method, 0)) {
                    outcomes.add(outcome(method, input));
                }
                System.out.println("edited " + method.getName() + " " + outcomes.toString().hashCode());
            }
        }
    }

    private void record() throws Exception {
        Field field = Probe.class.getDeclaredField("COUNTS");
        field.setAccessible(true);
        int[] counts = (int[]) field.get(null);
        for (Method original : methods("Samples", classes).values()) {
            String name = original.getName();
            calls.put(name, new ArrayList<>());
            for (List<Object> input : inputs(original, 0)) {
                Call call = new Call(input);
                call.outcome = outcome(original, input);
                for (boolean live : new boolean[] {false, true}) {
                    Link.activate(-1, new int[0], live);
                    Arrays.fill(counts, 0);
                    expect(call.outcome, outcome(woven.get(name), input), "with no mutant on, " + name + input);
                }
                for (int probe = 0; probe < counts.length; probe++) {
                    call.counted.set(probe, counts[probe] > 0);
                }
                calls.get(name).add(call);
            }
        }
    }

    private void judge(String id, boolean switchable, int reach, int change) throws Exception {
        Path changed = out.resolve("plain").resolve(id);
        if (!Files.exists(changed) || reach < 0) {
            return;
        }
        Link.activate(reach, new int[0], true);
        for (Method plain : methods("Samples", changed, classes).values()) {
            List<Call> recorded = calls.get(plain.getName());
            if (recorded.stream().noneMatch(call -> call.counted.get(reach))) {
                continue;
            }
            List<String> outcomes = new ArrayList<>();
            for (Call call : recorded) {
                String where = id + " " + plain.getName() + call.input;
                String outcome = outcome(plain, call.input);
                outcomes.add(outcome);
                if (switchable) {
                    expect(outcome, outcome(woven.get(plain.getName()), call.input), "woven, " + where);
                }
                if (!call.counted.get(change)) {
                    expect(call.outcome, outcome, "counted as no change, " + where);
                }
            }
            System.out.println("mutant " + id + " " + plain.getName() + " " + outcomes.toString().hashCode());
        }
    }

    private static void expect(String expected, String actual, String where) {
        if (!expected.equals(actual)) {
            System.out.println("fault " + where + ": " + actual + " instead of " + expected);
        }
    }

    private static Map<String, Method> methods(String name, Path... classPath) throws Exception {
        URL[] urls = new URL[classPath.length];
        for (int i = 0; i < urls.length; i++) {
            urls[i] = classPath[i].toUri().toURL();
        }
        Map<String, Method> methods = new TreeMap<>();
        for (Method method : new URLClassLoader(urls).loadClass(name).getDeclaredMethods()) {
            if (Modifier.isPublic(method.getModifiers()) && Modifier.isStatic(method.getModifiers())) {
                methods.put(method.getName(), method);
            }
        }
        return methods;
    }

    private static List<List<Object>> inputs(Method method, int from) {
        if (from == method.getParameterCount()) {
            return List.of(List.of());
        }
        List<List<Object>> inputs = new ArrayList<>();
        for (List<Object> rest : inputs(method, from + 1)) {
            for (Object value : VALUES.get(method.getParameterTypes()[from])) {
                List<Object> input = new ArrayList<>(rest);
                input.add(0, value);
                inputs.add(input);
            }
        }
        return inputs;
    }

    /** What the call returns or throws, and what it leaves in its lists. */
    private static String outcome(Method method, List<Object> input) throws IllegalAccessException {
        Object[] arguments = input.stream().map(each -> each instanceof List ? new ArrayList<>((List<?>) each) : each)
                .toArray();
        Object result;
        try {
            result = method.invoke(null, arguments);
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof LinkageError) {
                throw (LinkageError) thrown.getCause();
            }
            result = thrown.getCause().getClass();
        }
        return result + " " + Arrays.toString(arguments);
    }
}
