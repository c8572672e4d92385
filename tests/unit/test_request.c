/* Through mutastic.h, with commands that need no JVM. */
#include "harness.h"

#include "base/json.h"
#include "mutastic.h"
#include "report/report.h"

#define SAMPLE "tests/fixtures/formats/v1/mutation.json"

static void keep_last_reason(void *last, const mutastic_event *event) {
    cJSON *json = cJSON_Parse(event->json);
    ck_assert_str_eq(mt_get_text(json, "reason", ""), event->reason);
    ck_assert_pstr_eq(mt_get_text(json, "text", nullptr), event->text);
    *(const char **)last = mt_strdup(test_arena, event->reason);
    cJSON_Delete(json);
}

static mutastic_request *report_of(const char *part) {
    mutastic_request *request = mutastic_new("report", "build");
    mutastic_add_operand(request, part);
    mutastic_set(request, "previous", part);
    mutastic_set(request, "config", "none");
    mutastic_set(request, "report", "json");
    mutastic_set(request, "out", mt_format(test_arena, "%s/out", test_directory()));
    return request;
}

static mutastic_outcome finish(mutastic_request *request) {
    const char *last = "";
    mutastic_outcome outcome = mutastic_execute(request, keep_last_reason, (void *)&last);
    ck_assert_str_eq(last, outcome <= MUTASTIC_NOT_PASSED ? "run-finished" : "run-failed");
    mutastic_free(request);
    return outcome;
}

TEST(a_request_is_answered_by_its_outcome_and_its_last_event) {
    ck_assert_int_eq(finish(report_of(SAMPLE)), MUTASTIC_NOT_PASSED);
    mutastic_request *request = report_of(SAMPLE);
    mutastic_set(request, "threshold", "60");
    ck_assert_str_eq(mutastic_get(request, "threshold"), "60");
    ck_assert_int_eq(finish(request), MUTASTIC_PASSED);
    request = report_of(SAMPLE);
    mutastic_interrupt(request);
    ck_assert_int_eq(finish(request), MUTASTIC_INTERRUPTED);
    request = mutastic_new("frob", "build");
    mutastic_set(request, "threshold", "60");
    mutastic_add_operand(request, "x");
    ck_assert_int_eq(finish(request), MUTASTIC_BAD_INPUT);
}

static const char *const wrong_values[] = {"null", "-1e99", "\"\\u001b\"", "[[1]]", "{\"a\":{}}"};

static void replace_each_value(const cJSON *root, cJSON *parent, const char *wrong) {
    MT_EACH_JSON (value, parent) {
        cJSON *stand_in = cJSON_Parse(wrong), kept = *value;
        *value = *stand_in;
        value->string = kept.string;
        value->next = kept.next;
        value->prev = kept.prev;
        const char *part = test_file("part.json", mt_json_print(test_arena, root));
        *value = kept;
        cJSON_Delete(stand_in);
        ck_assert_int_le(finish(report_of(part)), MUTASTIC_BAD_INPUT);
        replace_each_value(root, value, wrong);
    }
}

TEST_EACH(a_report_with_a_wrong_value_anywhere_is_merged_or_refused, wrong_values) {
    cJSON *report;
    mt_error err;
    ck_assert_msg(mt_report_read_tree(&report, test_arena, SAMPLE, &err), "%s", err.message);
    replace_each_value(report, report, wrong_values[_i]);
}
