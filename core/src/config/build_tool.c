#include "config/build_tool.h"

#include "base/files.h"

#include <string.h>

enum { POM_LIMIT = 16 << 20 };

static const char *file_in(mt_arena *arena, const char *directory, const char *name) {
    const char *path = mt_absolute(arena, directory, name);
    return mt_is_file(path) ? path : NULL;
}

static bool has_script(mt_arena *arena, const char *directory, const char *name) {
    return file_in(arena, directory, mt_format(arena, "%s.gradle", name)) ||
           file_in(arena, directory, mt_format(arena, "%s.gradle.kts", name));
}

/* NULL above the root. */
static const char *parent_of(mt_arena *arena, const char *directory) {
    const char *parent = mt_absolute(arena, directory, "..");
    return strcmp(parent, directory) == 0 ? NULL : parent;
}

static bool pom_says(mt_arena *arena, const char *directory, const char *text) {
    mt_bytes pom;
    mt_error unread;
    return mt_read_file(&pom, arena, mt_absolute(arena, directory, "pom.xml"), POM_LIMIT, &unread) &&
           strstr((const char *)pom.data, text);
}

/* The outermost project that has this one among its modules, or theirs. */
static const char *reactor_of(mt_arena *arena, const char *module) {
    for (const char *above = parent_of(arena, module); above; above = parent_of(arena, above))
        if (pom_says(arena, above, mt_format(arena, "<module>%s</module>", mt_relative(arena, above, module))))
            module = above;
    return module;
}

static void add_words(mt_build_tool *tool, mt_arena *arena, const char *words) {
    mt_strings each = mt_split(arena, words, ' ');
    MT_EACH (word, each)
        MT_PUSH(arena, tool->arguments, *word);
}

static mt_build_tool maven(mt_arena *arena, const mt_build_question *question, const char *bridges) {
    const char *reactor = reactor_of(arena, question->directory);
    mt_build_tool tool = {"Maven", "mvn", file_in(arena, reactor, "mvnw"), question->directory, "test", {0}};
    /* A module may need siblings that were never installed. */
    if (reactor != question->directory && !pom_says(arena, question->directory, "<module>")) {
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
    const char *wrapper = file_in(arena, root ? root : question->directory, "gradlew");
    mt_build_tool tool = {"Gradle", "gradle", wrapper, question->directory, "mutasticAsk", {0}};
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
    *out = has_gradle && (!has_pom || only_gradle_is_wrapped) ? gradle(arena, question, bridges)
                                                              : maven(arena, question, bridges);
    MT_PUSH(arena, out->arguments, mt_format(arena, "-Dmutastic.ask.directory=%s", directory));
    MT_PUSH(arena, out->arguments, mt_format(arena, "-Dmutastic.ask.answer=%s", answer_folder));
    MT_PUSH(arena, out->arguments, mt_format(arena, "-Dmutastic.ask.suites=%s", mt_join(arena, question->suites, ",")));
    MT_EACH (argument, question->arguments)
        MT_PUSH(arena, out->arguments, *argument);
    return true;
}
