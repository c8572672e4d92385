#include "config/build_tool.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>

enum { BUILD_FILE_LIMIT = 16 << 20, OLDEST_GRADLE = 8 };

static const char *file_in(mt_arena *arena, const char *directory, const char *name) {
    const char *path = mt_absolute(arena, directory, name);
    return mt_is_file(path) ? path : nullptr;
}

static bool has_script(mt_arena *arena, const char *directory, const char *name) {
    return file_in(arena, directory, mt_format(arena, "%s.gradle", name)) ||
           file_in(arena, directory, mt_format(arena, "%s.gradle.kts", name));
}

/* nullptr above the root. */
static const char *parent_of(mt_arena *arena, const char *directory) {
    const char *parent = mt_absolute(arena, directory, "..");
    return strcmp(parent, directory) == 0 ? nullptr : parent;
}

/* Empty if it cannot be read, which the build tool will tell better. */
static const char *text_of(mt_arena *arena, const char *directory, const char *name) {
    mt_bytes bytes;
    mt_error unread;
    return mt_read_file(&bytes, arena, mt_absolute(arena, directory, name), BUILD_FILE_LIMIT, &unread)
               ? (const char *)bytes.data
               : "";
}

/* Their directories, however the POM spells them: "web", "./web/" or "web/pom.xml". */
static mt_strings modules_of(mt_arena *arena, const char *directory) {
    mt_strings modules = {0};
    mt_strings elements = mt_split(arena, text_of(arena, directory, "pom.xml"), '<');
    MT_EACH (element, elements) {
        if (strncmp(*element, "module>", strlen("module>")) != 0 &&
            strncmp(*element, "subproject>", strlen("subproject>")) != 0)
            continue;
        const char *name = strchr(*element, '>') + 1;
        name += strspn(name, " \t\r\n");
        const char *path = mt_absolute(arena, directory, mt_copy(arena, name, strcspn(name, "\r\n")));
        MT_PUSH(arena, modules, mt_is_file(path) ? parent_of(arena, path) : path);
    }
    return modules;
}

/* The outermost project that has this one among its modules, or theirs. */
static const char *reactor_of(mt_arena *arena, const char *module) {
    for (const char *above = parent_of(arena, module); above; above = parent_of(arena, above))
        if (mt_strings_have(modules_of(arena, above), module))
            module = above;
    return module;
}

/* The version in a wrapper's ".../gradle-7.6-bin.zip", if it is too old. */
static const char *outdated_gradle(mt_arena *arena, const char *root) {
    mt_strings lines = mt_split(arena, text_of(arena, root, "gradle/wrapper/gradle-wrapper.properties"), '\n');
    MT_EACH (line, lines) {
        const char *file = strncmp(*line, "distributionUrl", strlen("distributionUrl")) ? nullptr : strrchr(*line, '/');
        if (!file || strncmp(file, "/gradle-", strlen("/gradle-")) != 0)
            continue;
        const char *version = file + strlen("/gradle-");
        long major = strtol(version, nullptr, 10);
        return major > 0 && major < OLDEST_GRADLE ? mt_copy(arena, version, strspn(version, "0123456789.")) : nullptr;
    }
    return nullptr;
}

static void add_words(mt_build_tool *tool, mt_arena *arena, const char *words) {
    mt_strings each = mt_split(arena, words, ' ');
    MT_EACH (word, each)
        MT_PUSH(arena, tool->arguments, *word);
}

static mt_build_tool maven(mt_arena *arena, const mt_build_question *question, const char *bridges) {
    const char *reactor = reactor_of(arena, question->directory);
    mt_build_tool tool = {"Maven", "mvn", file_in(arena, reactor, "mvnw"), question->directory, "test", {0}, nullptr};
    /* A module may need siblings that were never installed. */
    if (reactor != question->directory && !modules_of(arena, question->directory).count) {
        tool.directory = reactor;
        add_words(&tool, arena, "--also-make --projects");
        MT_PUSH(arena, tool.arguments, mt_relative(arena, reactor, question->directory));
    }
    MT_EACH (suite, question->suites)
        if (strcmp(*suite, "test") != 0)
            tool.goal = "post-integration-test";
    MT_PUSH(arena, tool.arguments, mt_format(arena, "-Dmaven.ext.class.path=%s/maven.jar", bridges));
    /* A build cache would pass over Surefire, and then remember that its tests passed. */
    add_words(&tool, arena, "--batch-mode --quiet -Dmutastic.skip=true -Dmaven.build.cache.enabled=false");
    add_words(&tool, arena, "-Ddevelocity.cache.local.enabled=false -Ddevelocity.cache.remote.enabled=false");
    /* JaCoCo may instrument the very classes that are to be mutated. */
    MT_PUSH(arena, tool.arguments, "-Djacoco.skip=true");
    return tool;
}

static mt_build_tool gradle(mt_arena *arena, const mt_build_question *question, const char *bridges) {
    const char *root = question->directory;
    while (root && !has_script(arena, root, "settings"))
        root = parent_of(arena, root);
    root = root ? root : question->directory;
    mt_build_tool tool = {"Gradle",      "gradle", file_in(arena, root, "gradlew"), question->directory,
                          "mutasticAsk", {0},      outdated_gradle(arena, root)};
    MT_PUSH(arena, tool.arguments, mt_format(arena, "--init-script=%s/ask.gradle", bridges));
    add_words(&tool, arena, "--quiet --console=plain --no-configuration-cache --no-configure-on-demand");
    add_words(&tool, arena, "-Dorg.gradle.unsafe.isolated-projects=false");
    return tool;
}

bool mt_find_build_tool(mt_build_tool *out, mt_arena *arena, const mt_build_question *question,
                        const char *answer_folder, mt_error *err) {
    const char *directory = question->directory;
    const char *bridges = mt_absolute(arena, question->home, "share/mutastic/bridges");
    bool has_pom = file_in(arena, directory, "pom.xml");
    bool has_gradle = has_script(arena, directory, "build") || has_script(arena, directory, "settings");
    if (!has_pom && !has_gradle)
        return mt_fail(err, MT_BAD_INPUT,
                       "%s has no pom.xml, build.gradle or settings.gradle. Name the directory of a Maven or Gradle "
                       "project, or describe the project with --classes or --job.",
                       directory);
    if (!mt_is_directory(bridges))
        return mt_fail(err, MT_BAD_INPUT, "%s is missing, so no build can be asked. Install mutastic again.", bridges);
    bool only_gradle_is_wrapped = file_in(arena, directory, "gradlew") && !file_in(arena, directory, "mvnw");
    bool prefers_gradle = !has_pom || (only_gradle_is_wrapped && !outdated_gradle(arena, directory));
    *out = has_gradle && prefers_gradle ? gradle(arena, question, bridges) : maven(arena, question, bridges);
    MT_PUSH(arena, out->arguments, mt_format(arena, "-Dmutastic.ask.directory=%s", directory));
    MT_PUSH(arena, out->arguments, mt_format(arena, "-Dmutastic.ask.answer=%s", answer_folder));
    MT_PUSH(arena, out->arguments, mt_format(arena, "-Dmutastic.ask.suites=%s", mt_join(arena, question->suites, ",")));
    MT_EACH (argument, question->arguments)
        MT_PUSH(arena, out->arguments, *argument);
    return true;
}
