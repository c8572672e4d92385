#include "harness.h"

#include "base/files.h"
#include "base/text.h"
#include "config/job_file.h"

static mt_bytes sample(void) {
    mt_bytes bytes;
    mt_error err;
    ck_assert_msg(mt_read_file(&bytes, test_arena, "tests/fixtures/formats/v1/job.json", 1 << 20, &err), "%s",
                  err.message);
    return bytes;
}

TEST(the_stored_sample_of_version_1_is_read) {
    mt_job job;
    mt_error err;
    ck_assert_msg(mt_job_parse(&job, test_arena, sample(), "/p/build/job.json", &err), "%s", err.message);
    ck_assert_str_eq(job.root, "/p");
    ck_assert_str_eq(job.options.out, "/p/build/reports");
    ck_assert_str_eq(job.modules.items[0].directory, "/p");
    ck_assert_str_eq(job.modules.items[1].classes.items[0], "/p/build/classes");
    ck_assert_str_eq(job.modules.items[1].exclude.items[0], "shop.Old*");
    const mt_suite *suite = job.suites.items;
    ck_assert_uint_eq(suite->module, 1);
    ck_assert_str_eq(suite->working_dir, "/shop");
    ck_assert(suite->lists_tests && suite->tests.count == 0);
    ck_assert_ptr_null(suite->env.items[1].value);
    ck_assert_str_eq(suite->patches.items[0].paths.items[0], "/p/build/more");
    ck_assert_str_eq(suite->exclude_tags.items[0], "slow");
    ck_assert_str_eq(suite->configuration.items[0].value, "value");
    ck_assert_uint_eq(suite->fork_every, 2);
}

#define WITH_SUITE(keys) "{\"version\":1,\"modules\":[{\"name\":\"a\"}],\"suites\":[{" keys "}]}"

static const struct {
    const char *json, *complaint;
} bad_jobs[] = {
    {"", "job.json:1:1: this is not valid JSON"},
    {"{\n  \"version\": 1,,}", "job.json:2:"},
    {"{\"version\":1,\"modules\":[]} x", "not valid JSON"},
    {"[]", "must be a JSON object"},
    {"{\"modules\":[]}", "'version' of the job must be 1"},
    {"{\"version\":2,\"new\":1}", "Upgrade"},
    {"{\"version\":1}", "'modules' of the job must be a list"},
    {"{\"version\":1,\"modules\":[{\"name\":\"a\"},{\"name\":\"a\"}]}", "'name' of modules[1]"},
    {"{\"version\":1,\"modules\":[{\"name\":\"a\",\"classes\":\"x\"}]}", "'classes' of modules[0] must be a list"},
    {WITH_SUITE("\"module\":\"b\""), "'module' of suites[0]"},
    {WITH_SUITE("\"classpath\":[]"), "Did you mean 'classPath'?"},
    {WITH_SUITE("\"jvmArgs\":[],\"jvmArgs\":[]"), "only once"},
    {WITH_SUITE("\"forkEvery\":-1"), "whole number"},
    {WITH_SUITE("\"forkEvery\":1e99"), "whole number"},
    {WITH_SUITE("\"configuration\":{\"a\":null}"), "object of strings"},
    {WITH_SUITE("\"patchModules\":[[]]"), "'patchModules'"},
    {WITH_SUITE("\"module\":\"a\",\"frameworks\":[\"spock\"]"), "platform, junit4 or testng"},
};

TEST_EACH(a_bad_job_is_refused_by_its_key, bad_jobs) {
    mt_job job;
    mt_error err;
    ck_assert(!mt_job_parse(&job, test_arena, mt_bytes_of(bad_jobs[_i].json), "/job.json", &err));
    ck_assert_contains(err.message, bad_jobs[_i].complaint);
}

TEST(a_byte_order_mark_and_crlf_are_accepted) {
    mt_job job;
    mt_error err;
    ck_assert(
        mt_job_parse(&job, test_arena, mt_bytes_of("\xEF\xBB\xBF{\"version\":1,\r\n\"modules\":[]}\r\n"), "/j", &err));
}

TEST(a_job_cut_short_anywhere_is_refused) {
    mt_bytes whole = sample();
    for (size_t size = 0; size < whole.size - 1; size++) {
        mt_job job;
        mt_error err;
        ck_assert(!mt_job_parse(&job, test_arena, (mt_bytes){whole.data, size}, "/j", &err));
    }
}
