/* Shell scripts stand in for the wrappers here. tests/e2e drives the real tools. */
#include "base/files.h"
#include "config/ask_build.h"
#include "config/build_tool.h"
#include "harness.h"

#include <stdlib.h>
#include <sys/stat.h>

#define ANSWER "for a; do case $a in -Dmutastic.ask.answer=*) answer=${a#*=};; esac; done\n"

static mt_build_question question_about(const char *directory) {
    test_file("home/share/mutastic/bridges/maven.jar", "");
    return (mt_build_question){.home = mt_absolute(test_arena, test_directory(), "home"),
                               .directory = mt_absolute(test_arena, test_directory(), directory)};
}

static mt_build_tool tool_of(const char *directory) {
    mt_build_question question = question_about(directory);
    mt_build_tool tool = {0};
    mt_error err;
    ck_assert_msg(mt_find_build_tool(&tool, test_arena, &question, "/answer", &err), "%s", err.message);
    return tool;
}

static const char *refusal_of(mt_build_question question) {
    const char *job_file;
    mt_strings warnings = {0};
    mt_error err;
    ck_assert(!mt_ask_build(&job_file, &warnings, test_arena, question, &err));
    return mt_strdup(test_arena, err.message);
}

static const struct {
    const char *files, *tool;
} projects[] = {
    {"pom.xml", "Maven"},
    {"settings.gradle.kts", "Gradle"},
    {"pom.xml build.gradle", "Maven"},
    {"pom.xml build.gradle gradlew", "Gradle"},
    {"pom.xml build.gradle gradlew mvnw", "Maven"},
};

TEST_EACH(the_files_choose_the_tool, projects) {
    mt_strings files = mt_split(test_arena, projects[_i].files, ' ');
    MT_EACH (file, files)
        test_file(*file, "");
    ck_assert_str_eq(tool_of(".").name, projects[_i].tool);
}

TEST(a_module_is_built_from_its_reactor_with_that_wrapper) {
    const char *wrapper = test_file("mvnw", "");
    test_file("pom.xml", "<module>apps</module>");
    test_file("apps/pom.xml", "<module>web/shop</module>");
    test_file("apps/web/shop/pom.xml", "");
    mt_build_tool tool = tool_of("apps/web/shop");
    ck_assert_str_eq(tool.wrapper, wrapper);
    ck_assert_str_eq(tool.directory, test_directory());
    ck_assert(mt_strings_have(tool.arguments, "apps/web/shop"));
}

TEST(a_project_that_only_lies_inside_another_is_built_alone) {
    test_file("mvnw", "");
    test_file("pom.xml", "<module>core</module>");
    test_file("example/pom.xml", "");
    mt_build_tool tool = tool_of("example");
    ck_assert_ptr_null(tool.wrapper);
    ck_assert(!mt_strings_have(tool.arguments, "--also-make"));
}

TEST(a_directory_without_a_build_is_refused_with_the_other_ways_in) {
    ck_assert_contains(refusal_of(question_about(".")), "--classes");
    ck_assert_contains(refusal_of(question_about("missing")), "is no directory");
}

static const char *const module_elements[] = {"<module>./web/</module>", "<module>web/pom.xml</module>",
                                              "<module>\r\n  web\r\n</module>", "<subproject>web</subproject>"};

TEST_EACH(a_module_is_known_however_its_reactor_spells_it, module_elements) {
    test_file("pom.xml", module_elements[_i]);
    test_file("web/pom.xml", "");
    ck_assert_str_eq(tool_of("web").directory, test_directory());
}

#define MANY(line) "for i in $(seq 100); do echo \"" line "\"; done\n"

static const struct {
    const char *script, *shown, *also_shown, *hidden;
} failures[] = {
    {"printf 'Cart.java:3: error: no\\n\\tat org.Frame\\n'", "Cart.java:3: error", "`./gradlew test`", "org.Frame"},
    {"printf '* What went wrong:\\nNo JDK 8\\n* Try:\\n--scan\\n'", "No JDK 8", "wrong", "--scan"},
    {"echo 'Unknown option -x'; echo 'USAGE: gradlew'; " MANY("--flag$i"), "Unknown option -x", "failed", "--flag"},
    {MANY("A.java:$i: warning: old") MANY("B.java:$i: error: no") "printf '* What went wrong:\\nin :compileJava'",
     "B.java:1: error", "in :compileJava", "warning"},
    {MANY("[ERROR] B.java:[$i,1] no") "echo '[ERROR] Failed to execute goal compile'; " MANY(
         "[ERROR] B.java:[$i,1] no"),
     "goal compile\n  [ERROR] B.java:[1,1]", "...", "...\n  [ERROR] Failed"},
    {"printf '[ERROR] Failed to execute goal %0400d: the repository is offline'", "is offline", "goal", "..."},
    {MANY("step $i") "echo 'JAVA_HOME is not set'", "JAVA_HOME is not set", "step 100\n", "step 1\n"},
};

TEST_EACH(a_failure_shows_its_cause_without_the_rest_of_the_log, failures) {
    test_file("build.gradle", "");
    test_file("gradlew", mt_format(test_arena, "%s\nexit 1", failures[_i].script));
    const char *message = refusal_of(question_about("."));
    ck_assert_contains(message, failures[_i].shown);
    ck_assert_contains(message, failures[_i].also_shown);
    ck_assert_msg(!strstr(message, failures[_i].hidden), "%s", message);
}

static void wrap_gradle(const char *version, const char *output) {
    test_file("build.gradle", "");
    test_file("gradlew", mt_format(test_arena, "echo \"%s\"; exit 1", output));
    test_file("gradle/wrapper/gradle-wrapper.properties",
              mt_format(test_arena, "#distributionUrl=/gradle-2.0-bin.zip\r\ndistributionUrl=https\\://host/%s.zip\r\n",
                        version));
}

#define UNKNOWN_OPTION "Unknown command-line option '--no-configuration-cache'."

static const struct {
    const char *distribution, *output, *says;
} gradles[] = {
    {"gradle-6.3-bin", UNKNOWN_OPTION, "uses Gradle 6.3, and mutastic needs Gradle 8 or later. Upgrade it with `./gr"},
    {"gradle-7.6.4-all", "No such class", "uses Gradle 7.6.4, and"},
    {"gradle-7.6.4-all", "No such class", "No such class"},
    {"our-own", UNKNOWN_OPTION, "`./gradlew` starts a Gradle that is too old"},
    {"gradle-10.0-bin", "No such class", "failed before its tests"},
};

TEST_EACH(a_gradle_that_is_too_old_is_named_as_the_cause, gradles) {
    wrap_gradle(gradles[_i].distribution, gradles[_i].output);
    ck_assert_contains(refusal_of(question_about(".")), gradles[_i].says);
}

TEST(a_pom_is_preferred_to_a_gradle_that_is_too_old) {
    test_file("pom.xml", "");
    wrap_gradle("gradle-6.3-bin", "");
    ck_assert_str_eq(tool_of(".").name, "Maven");
    wrap_gradle("gradle-8.0-bin", "");
    ck_assert_str_eq(tool_of(".").name, "Gradle");
}

TEST(a_wrapper_that_gives_no_answer_is_named) {
    test_file("pom.xml", "");
    test_file("mvnw", "true");
    ck_assert_contains(refusal_of(question_about(".")), "mvnw passed but described no tests");
}

TEST(a_tool_that_is_not_installed_is_named) {
    test_file("pom.xml", "");
    setenv("PATH", test_directory(), true);
    ck_assert_contains(refusal_of(question_about(".")), "Put mvn on the PATH");
}

TEST(an_interrupt_stops_the_build) {
    test_file("pom.xml", "");
    test_file("mvnw", "exec sleep 60");
    atomic_bool interrupted = true;
    mt_build_question question = question_about(".");
    question.watcher.interrupted = &interrupted;
    ck_assert_contains(refusal_of(question), "Interrupted");
}

TEST(a_wrapper_that_cannot_download_gives_way_and_the_job_is_removed_afterwards) {
    test_file("build.gradle", "");
    test_file("gradlew", "echo 'at org.gradle.wrapper.Install.createDist'; exit 1");
    chmod(test_file("bin/gradle", "#!/bin/sh\n" ANSWER "echo {} >\"$answer/job.json\""), S_IRWXU);
    setenv("PATH", mt_format(test_arena, "%s/bin:/usr/bin:/bin", test_directory()), true);
    mt_arena *arena = mt_arena_new();
    const char *job_file = "";
    mt_strings warnings = {0};
    mt_error err;
    ck_assert_msg(mt_ask_build(&job_file, &warnings, arena, question_about("."), &err), "%s", err.message);
    ck_assert_contains(mt_join(arena, warnings, ""), "could not download");
    job_file = mt_strdup(test_arena, job_file);
    ck_assert(mt_is_file(job_file));
    mt_arena_free(arena);
    ck_assert(!mt_is_file(job_file));
}
