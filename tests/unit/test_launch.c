#include "harness.h"
#include "run/launch.h"

#include <stdlib.h>

static mt_strings words(const char *text) {
    return mt_split(test_arena, text, ' ');
}

static mt_command_line command_of(mt_suite suite) {
    mt_entry entries[] = {{.path = "/classes", .module_name = "shop"}, {.path = "/tests"}};
    suite.working_dir = suite.working_dir ? suite.working_dir : "/shop";
    mt_launch launch = {.job = &(mt_job){.home = "/home"},
                        .project = &(mt_project){.entries = {entries, 2, 2}},
                        .suite = &suite,
                        .is_modular_jdk = true,
                        .workers = 2};
    return mt_launch_command(test_arena, &launch, &(mt_form){.copies = words("/copy/classes /copy/tests")}, 7, "/own");
}

static const char *arguments_of(mt_suite suite) {
    return mt_join(test_arena, command_of(suite).arguments, " ");
}

TEST(copies_stand_in_their_originals_places) {
    ck_assert_contains(arguments_of((mt_suite){.class_path = words("/a.jar /tests /b.jar /classes")}),
                       "-cp /a.jar:/copy/tests:/b.jar:/copy/classes:/home/");
}

TEST(a_named_module_is_copied_and_may_read_the_probe) {
    mt_suite suite = {.module_path = words("/classes /a.jar")};
    MT_PUSH(test_arena, suite.patches, (mt_module_patch){"shop", words("/tests")});
    const char *arguments = arguments_of(suite);
    ck_assert_contains(arguments, "--module-path=/copy/classes:/a.jar");
    ck_assert_contains(arguments, "--patch-module=shop=/copy/tests");
    ck_assert_contains(arguments, "--add-reads=shop=ALL-UNNAMED");
}

static const struct {
    const char *given, *looked_for;
    bool is_there;
} options[] = {
    {"-ea", "-XX:+UseSerialGC", true},
    {"-XX:+UseGCOverheadLimit", "-XX:+UseSerialGC", true},
    {"-XX:+UseG1GC -ea", "-XX:+UseSerialGC", false},
    {"-ea @options", "-XX:+UseSerialGC", false},
    {"-XX:-TieredCompilation", "TieredStopAtLevel", false},
    {"-Xss9m", "-Xss2m", false},
    {"-javaagent:/m2/org.jacoco.agent-runtime.jar=destfile=a", "jacoco", false},
    {"-javaagent:/jacoco/mockito.jar=not-jacoco", "mockito.jar", true},
};

TEST_EACH(the_users_options_decide_which_are_given, options) {
    const char *arguments = arguments_of((mt_suite){.jvm_args = words(options[_i].given)});
    ck_assert_msg((strstr(arguments, options[_i].looked_for) != nullptr) == options[_i].is_there, "%s", arguments);
}

TEST(a_collector_in_a_variable_counts_too) {
    setenv("JAVA_TOOL_OPTIONS", "-XX:+UseZGC\n-ea", true);
    ck_assert_ptr_null(strstr(arguments_of((mt_suite){0}), "UseSerialGC"));
}

TEST(the_environment_is_ours_with_the_builds_changes_and_no_token) {
    const char *const ours[] = {"KEPT", "REMOVED", "PORT", "GITHUB_TOKEN"};
    for (size_t i = 0; i < sizeof ours / sizeof *ours; i++)
        setenv(ours[i], "ours", true);
    mt_suite suite = {.working_dir = "/fork-${mutastic.worker}"};
    MT_PUSH(test_arena, suite.env, (mt_setting){"REMOVED", nullptr});
    MT_PUSH(test_arena, suite.env, (mt_setting){"PORT", "80${mutastic.worker}${mutastic.worker}"});
    mt_command_line line = command_of(suite);
    ck_assert_str_eq(line.directory, "/fork-7");
    ck_assert(mt_strings_have(line.environment, "PORT=8077"));
    for (size_t i = 0; i < sizeof ours / sizeof *ours; i++)
        ck_assert_int_eq(mt_strings_have(line.environment, mt_format(test_arena, "%s=ours", ours[i])), i == 0);
}

TEST(a_heap_that_fills_the_memory_leaves_room_for_one_worker) {
    mt_suite suite = {.jvm_args = words("-Xmx16m -Xmx64T")};
    ck_assert_uint_eq(mt_default_workers(&(mt_job){.suites = {&suite, 1, 1}}), 1);
}
