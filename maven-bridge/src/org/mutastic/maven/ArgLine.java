package org.mutastic.maven;

import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mutastic.bridge.BridgeException;

/** Surefire's argLine as arguments. */
final class ArgLine {
    // A backslash takes the meaning from the next character, and stays.
    private static final Pattern PIECE = Pattern.compile(
            "\"((?:[^\"\\\\]++|\\\\.)*+)\"|'((?:[^'\\\\]++|\\\\.)*+)'|((?:[^\"' \\\\]++|\\\\[^ ]?)++)|( +)|.");
    private static final Pattern PLACEHOLDER = Pattern.compile("[@$]\\{([^}]*)}");

    private ArgLine() {}

    /** `properties` are the project's, as the plugins before Surefire left them. */
    static List<String> parse(String argLine, Properties properties) {
        String line = argLine;
        for (String name : properties.stringPropertyNames()) {
            line = line.replace("@{" + name + "}", properties.getProperty(name));
        }
        List<String> arguments = new ArrayList<>();
        StringBuilder argument = new StringBuilder();
        for (Matcher piece = PIECE.matcher(line.replaceAll("\\s", " ") + " "); piece.find();) {
            if (piece.group(4) == null) {
                argument.append(content(piece, argLine));
            } else if (argument.length() > 0) {
                arguments.add(checked(argument.toString()));
                argument.setLength(0);
            }
        }
        return arguments;
    }

    private static String content(Matcher piece, String argLine) {
        for (int group = 1; group <= 3; group++) {
            if (piece.group(group) != null) {
                return piece.group(group);
            }
        }
        throw new BridgeException("Surefire's argLine has a quote that is not closed. Close it: " + argLine);
    }

    /** Inside an argument a placeholder is only text. At its start, the JVM would take it for a class or a file. */
    private static String checked(String argument) {
        Matcher unset = PLACEHOLDER.matcher(argument);
        if (unset.lookingAt()) {
            throw new BridgeException(String.format("Surefire's argLine uses %s, which nothing sets. Run the goal that "
                    + "sets it first, or give it a default: <%s/> under <properties>.", unset.group(), unset.group(1)));
        }
        return argument;
    }
}
