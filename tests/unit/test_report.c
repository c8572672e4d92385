#include "harness.h"

#include "report/gate.h"
#include "report/merge.h"
#include "report/misses.h"
#include "report/of_run.h"
#include "report/summary.h"

static mt_job job;
static mt_project project;
static mt_judgement judgement;

static void start(void) {
    job = (mt_job){.root = test_directory()};
    project = (mt_project){0};
    judgement = (mt_judgement){.verdicts = MT_NEW(test_arena, mt_verdict, 1000), .test_cases = 2};
    mt_module module = {.name = "shop"};
    MT_PUSH(test_arena, module.sources, mt_format(test_arena, "%s/src", test_directory()));
    MT_PUSH(test_arena, job.modules, module);
    MT_PUSH(test_arena, job.suites, (mt_suite){.name = "test"});
    MT_PUSH(test_arena, judgement.tests, (mt_test){.name = "shop.CartTest#adds", .class_name = "shop.CartTest"});
    MT_PUSH(test_arena, judgement.tests, (mt_test){.name = "shop.CartTest#races", .class_name = "shop.CartTest"});
}

static mt_mutant *add(const char *file, mt_result result) {
    size_t index = project.mutants.count;
    mt_mutant mutant = {.operator_name = "math",
                        .description = "adds",
                        .class_name = "shop.Cart",
                        .method = "total",
                        .descriptor = "()I",
                        .source_file = file,
                        .line = index + 1,
                        .logic = true,
                        .to_judge = true};
    memcpy(mutant.id, mt_format(test_arena, "m%012zx", index), sizeof mutant.id);
    MT_PUSH(test_arena, project.mutants, mutant);
    judgement.verdicts[index] = (mt_verdict){.result = result, .caught_by = result == MT_CAUGHT ? 0 : MT_NO_TEST};
    return &project.mutants.items[index];
}

static mt_report finish(void) {
    mt_sources *sources = mt_sources_new(test_arena, &job);
    mt_run run = {&job, &project, &judgement, sources, mt_place_mutants(test_arena, sources, &project)};
    mt_report report;
    mt_error err;
    ck_assert_msg(mt_report_of_run(&report, test_arena, &run, nullptr, &err), "%s", err.message);
    mt_report_record(&report, test_arena);
    mt_gate(&report, (mt_choices){0});
    return report;
}

static const char *said(void (*say)(mt_text *, const mt_report *, mt_vocabulary), const mt_report *report) {
    mt_text text = {.arena = test_arena};
    say(&text, report, MT_VOCABULARY_PLAIN);
    return mt_unstyled(test_arena, text.data ? text.data : "");
}

TEST(a_mutant_without_a_verdict_makes_the_run_incomplete_and_fails_it) {
    start();
    for (int i = 0; i < 9; i++)
        add("shop/Cart.java", MT_CAUGHT);
    add("shop/Cart.java", MT_NO_VERDICT);
    mt_report report = finish();
    ck_assert_str_eq(mt_get_text(report.rows.items[9].json, "status", ""), "RuntimeError");
    ck_assert(!mt_get_flag(report.json, "complete", true));
    ck_assert_contains(said(mt_say_outcome, &report), "Failed: 1 mutant without a verdict");
}

TEST(the_totals_name_flaky_tests_fresh_jvms_and_the_audit) {
    start();
    judgement.tests.items[1].flaky = true;
    add("shop/Cart.java", MT_MISSED);
    judgement.verdicts[0].fresh_jvm = "a class initialiser reaches it";
    mt_mutant *arid = add("shop/Cart.java", MT_CAUGHT);
    arid->skip = MT_SKIP_ARID;
    arid->skip_rule = "accessor";
    mt_report report = finish();
    const char *totals = said(mt_say_totals, &report);
    ck_assert_contains(totals, "Flaky, so it judged nothing: shop.CartTest#races\n");
    ck_assert_contains(totals, "1 mutant needed a fresh JVM");
    ck_assert_contains(totals, "accessor  1 of 1 caught");
    ck_assert_contains(totals, "✓ 0 Caught   ✗ 1 Missed   ⏱ 0 Timed out   ○ 0 Not covered   1 Skipped\n");
    ck_assert_str_eq(mt_get_text(report.rows.items[1].own, "audit", ""), "Killed");
}

TEST(many_misses_fit_a_screen_and_the_most_urgent_are_shown) {
    start();
    for (int i = 0; i < 900; i++)
        add(mt_format(test_arena, "shop/C%03d.java", i / 3), MT_NOT_COVERED);
    add("shop/Last.java", MT_MISSED);
    mt_report report = finish();
    mt_view view = mt_view_of(test_arena, &report, MT_VOCABULARY_PLAIN);
    mt_text cards = {.arena = test_arena}, lines = {.arena = test_arena};
    mt_say_misses(&cards, &view);
    mt_say_every_miss(&lines, &view);
    ck_assert_uint_le(mt_split(test_arena, cards.data, '\n').count, 22);
    ck_assert_contains(cards.data, "Last.java:901");
    ck_assert_uint_eq(mt_split(test_arena, lines.data, '\n').count, 901);
}

TEST(lambdas_count_towards_the_method_that_they_are_written_in) {
    start();
    add("shop/Cart.java", MT_MISSED)->method = "lambda$total$3";
    add("shop/Cart.java", MT_NOT_COVERED)->method = "total$lambda$0";
    add("shop/Cart.java", MT_MISSED)->logic = false;
    mt_report report = finish();
    ck_assert_str_eq(mt_json_print(test_arena, mt_get(report.json, "logic_by_function")), "{\"shop.Cart#total\":2}");
}

TEST(a_source_is_found_by_its_package_and_never_outside_the_sources) {
    start();
    test_file("src/a/Cart.kt", "package shopping\n");
    test_file("src/b/Cart.kt", "\xEF\xBB\xBFpackage shop\r\nfun größe() = 1\r\n");
    test_file("secret.txt", "secret");
    add("shop/Cart.kt", MT_MISSED)->line = 2;
    add("../secret.txt", MT_MISSED)->line = 0;
    mt_report report = finish();
    ck_assert_str_eq(report.rows.items[0].file, "src/b/Cart.kt");
    ck_assert_uint_le(mt_get_count(mt_get(mt_get(report.rows.items[0].json, "location"), "end"), "column"), 16);
    ck_assert_str_eq(mt_get_text(mt_get(mt_get(report.json, "files"), "../secret.txt"), "source", nullptr), "");
    ck_assert_uint_eq(report.rows.items[1].line, 1);
}

TEST(merging_renumbers_tests_and_refuses_a_part_given_twice) {
    mt_report parts[2], merged;
    mt_error err;
    start();
    add("shop/Cart.java", MT_CAUGHT);
    parts[0] = finish();
    project.mutants.items[0].id[1] = 'f';
    parts[1] = finish();
    ck_assert_msg(mt_report_merge(&merged, test_arena, parts, 2, &err), "%s", err.message);
    ck_assert_str_eq(mt_json_print(test_arena, mt_get(merged.rows.items[1].json, "killedBy")), "[\"2\"]");

    parts[0] = finish();
    parts[1] = finish();
    parts[0].path = "a.json";
    parts[1].path = "b.json";
    ck_assert(!mt_report_merge(&merged, test_arena, parts, 2, &err));
    ck_assert_contains(err.message, "a.json and b.json both hold the mutant");
}
