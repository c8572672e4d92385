#include "harness.h"

#include "base/files.h"
#include "base/text.h"
#include "config/config_file.h"

static const char *sample(void) {
    mt_bytes bytes;
    mt_error err;
    ck_assert_msg(mt_read_file(&bytes, test_arena, "tests/fixtures/formats/v1/mutastic.yaml", 1 << 20, &err), "%s",
                  err.message);
    return (const char *)bytes.data;
}

static const struct {
    const char *start, *line_end;
} savings[] = {{"", "\n"}, {"\xEF\xBB\xBF", "\r\n"}, {"---\n", "\n\n# a note\n"}};

TEST_EACH(the_stored_sample_of_version_1_is_read_however_it_was_saved, savings) {
    const char *text = mt_join(test_arena, mt_split(test_arena, sample(), '\n'), savings[_i].line_end);
    mt_config config;
    mt_error err;
    ck_assert_msg(mt_config_parse(&config, test_arena,
                                  mt_bytes_of(mt_format(test_arena, "%s%s", savings[_i].start, text)),
                                  "/p/mutastic.yaml", &err),
                  "%s", err.message);
    ck_assert(mt_chosen_number(config.choices, "threshold") == 85.5);
    ck_assert(mt_chosen_switch(config.choices, "isolate"));
    ck_assert_str_eq(mt_chosen(config.choices, "out"), "/p/reports");
    ck_assert_str_eq(mt_join(test_arena, mt_chosen_list(test_arena, config.choices, "operators"), ","),
                     "defaults,-remove-assignment");
    ck_assert_str_eq(mt_chosen(config.choices, "exclude-tests"), "com.shop.SlowIT");
    ck_assert_uint_eq(config.rules.count, 3);
    ck_assert_int_eq(config.rules.items[2].kind, MT_RULE_OUTPUT);
    ck_assert_str_eq(config.rules.items[2].glob, "com.shop.Metrics#count*");
    ck_assert_str_eq(config.rules.items[2].reason, "replaced in the spring");
}

static const char *const empty_files[] = {"", "# nothing yet\n", "---\n", "rules:\nexclude-tests: []\n"};

TEST_EACH(an_empty_file_chooses_nothing, empty_files) {
    mt_config config;
    mt_error err;
    ck_assert_msg(mt_config_parse(&config, test_arena, mt_bytes_of(empty_files[_i]), "/m", &err), "%s", err.message);
    ck_assert_uint_eq(config.choices.count + config.rules.count, 0);
}

static const struct {
    const char *yaml, *complaint;
} bad_files[] = {
    {"isolate: true\ntreshold: 80\n", "/m:2:1: unknown key 'treshold'. Did you mean 'threshold'?"},
    {"Threshold: 80\n", "Did you mean 'threshold'?"},
    {"threshold: high\n", "/m:1:12: threshold cannot be 'high'. Give a number from 0 to 100."},
    {"threshold: 85,5\n", "cannot be '85,5'"},
    {"threshold: [80]\n", "/m:1:12: 'threshold' cannot hold a list"},
    {"threshold:\n", "threshold has no value"},
    {"threshold: 1\nthreshold: 2\n", "/m:2:1: 'threshold' is given twice"},
    {"workers: 1.5\n", "whole number"},
    {"vocabulary: clasic\n", "Did you mean 'classic'?"},
    {"shard: 1/2\n", "Pass it as --shard"},
    {"version: 2\nnovel: 1\n", "Upgrade"},
    {"- threshold: 80\n", "/m:1:1: the file must be made of keys and values"},
    {"rules:\n  skip: a\n", "/m:2:3: 'rules' must be a list"},
    {"rules:\n  - skip: a.B\n", "/m:2:5: this entry has no reason"},
    {"rules:\n  - skip: a.B\n    reason: ' '\n", "no reason"},
    {"rules:\n  - skp: a.B\n    reason: x\n", "/m:2:5: unknown key 'skp'. Did you mean 'skip'?"},
    {"rules:\n  - skip: a.B\n    mutate: a.C\n    reason: x\n", "exactly one"},
    {"rules:\n  - skip: [a, b]\n    reason: x\n", "/m:2:11: 'skip' must be a single text"},
    {"rules:\n  - skip: **.Old\n", "quote a value that starts with *"},
    {"exclude-tests: [a.SlowIT]\n", "needs a reason"},
    {"rules:\n\t- skip: a\n", "/m:2:1: this is not valid YAML"},
    {"rules:\n\t- skip: a\n", "not tabs"},
    {"threshold:\xC2\xA0"
     "80\nisolate: true\n",
     "non-breaking"},
    {"threshold: 1\n---\nthreshold: 2\n", "/m:3:1: a second document"},
    {"out: caf\xE9\n", "Save the file as UTF-8"},
    {"rules: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[", "nested more than 16"},
    {"a: &a [1,1,1,1,1,1,1,1,1]\nb: &b [*a,*a,*a,*a,*a,*a,*a,*a,*a]\nc: &c [*b,*b,*b,*b,*b,*b,*b,*b,*b]\n"
     "d: &d [*c,*c,*c,*c,*c,*c,*c,*c,*c]\ne: &e [*d,*d,*d,*d,*d,*d,*d,*d,*d]\nf: [*e,*e,*e,*e,*e,*e,*e,*e,*e]\n",
     "aliases expand"},
    {"a: &a [*a]\n", "no anchor"},
};

TEST_EACH(a_bad_file_is_refused_with_its_place, bad_files) {
    mt_config config;
    mt_error err;
    ck_assert(!mt_config_parse(&config, test_arena, mt_bytes_of(bad_files[_i].yaml), "/m", &err));
    ck_assert_int_eq(err.status, MT_BAD_INPUT);
    ck_assert_contains(err.message, bad_files[_i].complaint);
}

TEST(a_damaged_file_is_read_or_refused_by_name) {
    const char *whole = sample(), damage[] = "\n :-[{*&#'\"|\xFF";
    for (size_t at = 0; whole[at]; at++) {
        char *damaged = mt_strdup(test_arena, whole);
        damaged[at] = damage[at % (sizeof damage - 1)];
        mt_config config;
        mt_error err;
        if (!mt_config_parse(&config, test_arena, mt_bytes_of(damaged), "/m", &err))
            ck_assert_contains(err.message, "/m:");
    }
}

TEST(the_nearest_file_is_found) {
    const char *nearest = test_file("a/mutastic.yaml", ""), *found;
    mt_error err;
    test_file("mutastic.yaml", "");
    ck_assert(mt_config_find(&found, test_arena, (mt_choices){0}, "/",
                             mt_format(test_arena, "%s/a/b/c", test_directory()), &err));
    ck_assert_str_eq(found, nearest);
}
