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

TEST(a_failure_shows_its_cause_without_frames_and_advice) {
    test_file("build.gradle", "");
    test_file("gradlew", "printf 'Cart.java:3: error\\n\\tat org.Frame\\n* Try:\\n--scan\\n'; exit 1");
    const char *message = refusal_of(question_about("."));
    ck_assert_contains(message, "Cart.java:3: error");
    ck_assert_ptr_null(strstr(message, "org.Frame"));
    ck_assert_ptr_null(strstr(message, "--scan"));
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
