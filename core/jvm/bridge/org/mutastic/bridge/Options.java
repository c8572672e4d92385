package org.mutastic.bridge;

import com.grack.nanojson.JsonObject;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Options of `mutastic run`, under their names there. Only the core knows which exist and what they mean. */
public final class Options {
    private static final Pattern PROPERTY = Pattern.compile("mutastic\\.(?!.*[vV]ersion$)(.+)");
    /** The lists that a bridge reads itself, and so has to take apart. */
    private static final List<String> OWN_LISTS = Arrays.asList("include", "exclude", "suite");

    /** These act on verdicts and change none, so kept verdicts serve any value of them. */
    private static final List<String> OF_OUTCOME = Arrays.asList(
            "threshold", "fail-on-new", "previous", "report", "junit-xml", "vocabulary", "color", "format");

    /** With one of these, the core does less than judge the whole job, or must not be passed over. */
    private static final List<String> NEVER_KEPT = Arrays.asList(
            "since", "at", "only", "shard", "verify", "explain", "next", "no-cache", "timings");

    private final Map<String, List<String>> values = new TreeMap<>();

    /** `name` may be in camel case. A list gives several values; null and an empty list give none. */
    public Options set(String name, Object value) {
        String option = name.replaceAll("(?<=[a-z])(?=[A-Z])", "-").toLowerCase(Locale.ROOT)
                .replaceFirst("^(suite|jvm-arg)s$", "$1");
        List<String> texts = new ArrayList<>();
        for (Object item : value instanceof Iterable ? (Iterable<?>) value : Collections.singleton(value)) {
            String text = item == null ? "" : item.toString();
            for (String part : OWN_LISTS.contains(option) ? text.split(",") : new String[] {text}) {
                if (!part.trim().isEmpty()) {
                    texts.add(part.trim());
                }
            }
        }
        if (!texts.isEmpty()) {
            values.put(option, texts);
        }
        return this;
    }

    public Options setAll(Map<String, ?> options) {
        options.forEach(this::set);
        return this;
    }

    /** Takes those named "mutastic.NAME". By custom, one such as mutastic.version names the plugin's version. */
    public Options setFromProperties(Map<?, ?> properties) {
        properties.forEach((key, value) -> {
            Matcher name = PROPERTY.matcher(key.toString());
            if (name.matches()) {
                // One JVM argument may hold commas, but the next starts with a dash.
                Object given = name.group(1).matches("jvm-?[aA]rgs?")
                        ? Arrays.asList(value.toString().split(",\\s*(?=-)")) : value;
                set(name.group(1), "".equals(value) ? true : given);
            }
        });
        return this;
    }

    public static boolean isSkipped(Options configured, Options overrides) {
        return chosen("skip", configured, overrides).stream().anyMatch(Boolean::parseBoolean);
    }

    public static List<String> suites(Options configured, Options overrides) {
        List<String> suites = chosen("suite", configured, overrides);
        return suites.isEmpty() ? Collections.singletonList("test") : suites;
    }

    /** The command line beats the build file. */
    private static List<String> chosen(String option, Options configured, Options overrides) {
        return (overrides.get(option).isEmpty() ? configured : overrides).get(option);
    }

    public List<String> get(String option) {
        return values.getOrDefault(option, Collections.emptyList());
    }

    public JsonObject toJson() {
        return new JsonObject(values);
    }

    /** Adds what another module sets. One run has one value of each option, so the first stays. */
    void merge(Options other, String module, BuildLog log) {
        other.values.forEach((option, value) -> {
            List<String> kept = values.putIfAbsent(option, value);
            if (kept != null && !kept.equals(value)) {
                log.warning(String.format("%s sets %s to %s, but all modules share one run, which uses %s.",
                        module, option, String.join(",", value), String.join(",", kept)));
            }
        });
    }

    /** The arguments that a verdict may depend on. */
    public List<String> judgingArguments() {
        return arguments(option -> !OF_OUTCOME.contains(option));
    }

    /** The other arguments. */
    public List<String> outcomeArguments() {
        return arguments(OF_OUTCOME::contains);
    }

    /** Whether a build may keep the verdicts of such a run, and use kept ones in its place. */
    public boolean allowKeptVerdicts() {
        return NEVER_KEPT.stream().flatMap(option -> get(option).stream()).allMatch("false"::equals);
    }

    List<String> arguments(Predicate<String> isWanted) {
        List<String> arguments = new ArrayList<>();
        for (String option : values.keySet()) {
            for (String text : isWanted.test(option) ? get(option) : Collections.<String>emptyList()) {
                // A list that a POM spreads over lines must stay one line of the arguments file.
                arguments.add("--" + option + (text.equals("true") ? "" : "=" + text.replaceAll("\\s*\\R\\s*", "")));
            }
        }
        return arguments;
    }
}
