#include "github/issues.h"

#include "github/marker.h"

#include <string.h>
#include <strings.h>

#define LABEL "maintenance"
enum { CLOSED_ISSUES_SEARCHED = 100 };

typedef struct {
    mt_arena *arena;
    mt_issue open;
    mt_markers accepted;
    size_t closed_seen;
} search;

static const char *list_url(const mt_api *api, const char *state) {
    return mt_api_url(
        api,
        mt_format(api->arena, "/issues?state=%s&labels=" LABEL "&sort=created&direction=desc&per_page=100", state));
}

static const char *issue_url(const mt_api *api, const mt_issue *issue, const char *more) {
    return mt_api_url(api, mt_format(api->arena, "/issues/%zu%s", issue->number, more));
}

static mt_issue issue_of(mt_arena *arena, const cJSON *entry) {
    return (mt_issue){mt_get_count(entry, "number"), mt_get_text(entry, "html_url", nullptr),
                      mt_marker_read(arena, mt_get_text(entry, "body", ""))};
}

static bool visit_open(void *context, const cJSON *entry) {
    search *found = context;
    mt_issue issue = mt_get(entry, "pull_request") ? (mt_issue){0} : issue_of(found->arena, entry);
    if (issue.marker)
        found->open = issue;
    return !found->open.number;
}

bool mt_find_open_issue(mt_issue *out, mt_api *api, mt_error *err) {
    search found = {.arena = api->arena};
    bool ok = mt_api_each(api, list_url(api, "open"), visit_open, &found, err);
    *out = found.open.number ? found.open : (mt_issue){0};
    return ok;
}

static bool visit_closed(void *context, const cJSON *entry) {
    search *found = context;
    if (mt_get(entry, "pull_request"))
        return true;
    const cJSON *marker = issue_of(found->arena, entry).marker;
    if (marker && strcmp(mt_get_text(entry, "state_reason", ""), "not_planned") == 0)
        MT_PUSH(found->arena, found->accepted, marker);
    return ++found->closed_seen < CLOSED_ISSUES_SEARCHED;
}

bool mt_find_acceptances(mt_markers *out, mt_api *api, mt_error *err) {
    search found = {.arena = api->arena};
    bool ok = mt_api_each(api, list_url(api, "closed"), visit_closed, &found, err);
    *out = found.accepted;
    return ok;
}

static cJSON *object_with(mt_api *api, const char *key, const char *text) {
    cJSON *object = mt_json_own(api->arena, cJSON_CreateObject());
    mt_put_text(object, key, text);
    return object;
}

static bool is_about_the_label(const mt_reply *reply) {
    const char *body = reply->response.body.data;
    return reply->response.status == 422 && body && (strstr(body, "label") || strstr(body, "Label"));
}

/* A 422 here means that it exists after all. */
static bool create_label(mt_api *api, mt_error *err) {
    cJSON *label = object_with(api, "name", LABEL);
    mt_reply reply;
    mt_put_text(label, "color", "fbca04");
    return mt_api_call(&reply, api, "POST", mt_api_url(api, "/labels"), label, err) &&
           (reply.response.status == 422 || mt_api_check(api, &reply, err));
}

static bool check_label(const cJSON *created, mt_error *err) {
    const cJSON *labels = mt_get(created, "labels");
    MT_EACH_JSON (label, labels)
        if (strcasecmp(cJSON_IsString(label) ? label->valuestring : mt_get_text(label, "name", ""), LABEL) == 0)
            return true;
    return mt_fail(err, MT_BAD_INPUT,
                   "GitHub opened issue #%zu without the label '" LABEL
                   "', so no later run can find it. Add the label by "
                   "hand, and use a token with push access.",
                   mt_get_count(created, "number"));
}

bool mt_open_issue(mt_issue *out, mt_api *api, const char *body, mt_error *err) {
    cJSON *issue = object_with(api, "title", "Mutation score dropped");
    mt_put_text(issue, "body", body);
    mt_put_texts(issue, "labels", mt_split(api->arena, LABEL, ','));
    bool made_label = false;
    for (int attempt = 1;; attempt++) {
        mt_reply reply;
        if (!mt_api_call(&reply, api, "POST", mt_api_url(api, "/issues"), issue, err))
            return false;
        if (!made_label && is_about_the_label(&reply)) {
            if (!(made_label = create_label(api, err)))
                return false;
            continue;
        }
        if (mt_reply_is_in_doubt(&reply)) {
            if (!mt_api_back_off(api, attempt, err) || !mt_find_open_issue(out, api, err))
                return false;
            if (out->number)
                return true;
            if (attempt < MT_API_TRIES)
                continue;
        }
        *out = issue_of(api->arena, reply.json);
        return mt_api_check(api, &reply, err) && check_label(reply.json, err);
    }
}

static bool patch(const mt_issue *issue, mt_api *api, const cJSON *change, mt_error *err) {
    mt_reply reply;
    return mt_api_call(&reply, api, "PATCH", issue_url(api, issue, ""), change, err) && mt_api_check(api, &reply, err);
}

bool mt_update_issue(const mt_issue *issue, mt_api *api, const char *body, mt_error *err) {
    return patch(issue, api, object_with(api, "body", body), err);
}

/* The context is the text to look for, and becomes nullptr when it is found. */
static bool visit_comment(void *context, const cJSON *entry) {
    const char **wanted = context;
    if (strcmp(mt_get_text(entry, "body", ""), *wanted) == 0)
        *wanted = nullptr;
    return *wanted;
}

static bool comment_once(const mt_issue *issue, mt_api *api, const char *comment, mt_error *err) {
    for (int attempt = 1; comment; attempt++) {
        mt_reply reply;
        if (!mt_api_call(&reply, api, "POST", issue_url(api, issue, "/comments"), object_with(api, "body", comment),
                         err))
            return false;
        if (!mt_reply_is_in_doubt(&reply) || attempt == MT_API_TRIES)
            return mt_api_check(api, &reply, err);
        if (!mt_api_back_off(api, attempt, err) ||
            !mt_api_each(api, issue_url(api, issue, "/comments?per_page=100"), visit_comment, (void *)&comment, err))
            return false;
    }
    return true;
}

bool mt_close_issue(const mt_issue *issue, mt_api *api, const char *comment, mt_error *err) {
    cJSON *change = object_with(api, "state", "closed");
    mt_put_text(change, "state_reason", "completed");
    return comment_once(issue, api, comment, err) && patch(issue, api, change, err);
}
