/* `mutastic issue`: keeps the "Mutation score dropped" issue in step with a report. */
#include "base/files.h"
#include "commands/commands.h"
#include "commands/last_run.h"
#include "github/issues.h"
#include "github/wording.h"

#include <string.h>

enum { LARGEST_EVENT = 64 << 20, SHORTEST_SECRET = 6 };

static bool announce(mt_request *request, const char *action, const mt_issue *issue, const mt_text *text) {
    cJSON *event = mt_event("issue-finished");
    mt_put_text(event, "action", action);
    mt_put_flag(event, "dry_run", mt_chosen_switch(request->choices, "dry-run"));
    if (issue && issue->number) {
        mt_put_number(event, "number", (double)issue->number);
        mt_put_text(event, "url", issue->url);
    }
    mt_tell(request, event, MT_RESULT, text);
    return true;
}

static bool do_nothing(mt_request *request, const char *why) {
    mt_text text = {.arena = request->arena};
    mt_say(&text, MT_PLAIN, "Nothing to do: %s.\n", why);
    return announce(request, "none", nullptr, &text);
}

static bool variable_starts_with(const char *name, const char *start) {
    return mt_getenv(name) && strncmp(mt_getenv(name), start, strlen(start)) == 0;
}

/* Why the run is certainly not of the default branch, or nullptr. */
static const char *never_acts_for(void) {
    if (variable_starts_with("GITHUB_EVENT_NAME", "pull_request") || mt_getenv("GITHUB_HEAD_REF") ||
        variable_starts_with("GITHUB_REF", "refs/pull/"))
        return "this run is of a pull request";
    if (variable_starts_with("GITHUB_REF_TYPE", "tag") || variable_starts_with("GITHUB_REF", "refs/tags/"))
        return "this run is of a tag";
    return nullptr;
}

static const char *default_branch_of_event(mt_arena *arena) {
    const char *path = mt_getenv("GITHUB_EVENT_PATH");
    mt_bytes bytes;
    cJSON *event;
    mt_error ignored;
    if (!path || !mt_read_file(&bytes, arena, path, LARGEST_EVENT, &ignored) ||
        !mt_json_parse(&event, arena, bytes, path, "", &ignored))
        return nullptr;
    return mt_get_text(mt_get(event, "repository"), "default_branch", nullptr);
}

static bool is_repository_name(const char *name) {
    static const char allowed[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    const char *slash = name + strspn(name, allowed);
    return slash > name && *name != '.' && *slash == '/' && slash[1 + strspn(slash + 1, ".")] &&
           !slash[1 + strspn(slash + 1, allowed)];
}

static void warn(void *request, const char *message) {
    mt_warn(request, message);
}

static bool connect_to_github(mt_api *api, mt_request *request, mt_error *err) {
    if (api->http)
        return true;
    const char *base_url = mt_getenv("GITHUB_API_URL"), *repository = mt_chosen(request->choices, "repository");
    const char *token = mt_getenv("GITHUB_TOKEN") ? mt_getenv("GITHUB_TOKEN") : mt_getenv("GH_TOKEN");
    size_t token_length = token ? strcspn(token, " \t\r\n") : 0;
    *api = (mt_api){.arena = request->arena,
                    .base_url = base_url ? base_url : "https://api.github.com",
                    .repository = repository ? repository : mt_getenv("GITHUB_REPOSITORY"),
                    .token = token_length ? mt_copy(request->arena, token, token_length) : nullptr,
                    .interrupted = &request->interrupted,
                    .warn = warn,
                    .context = request};
    if (!api->repository || !is_repository_name(api->repository))
        return mt_fail(err, MT_BAD_INPUT,
                       "No repository is named as OWNER/NAME. Set GITHUB_REPOSITORY, or give --repository.");
    if (token && token[token_length + strspn(token + token_length, " \t\r\n")])
        return mt_fail(err, MT_BAD_INPUT,
                       "The token holds a space or a line break. Set GITHUB_TOKEN or GH_TOKEN to the token alone.");
    if (!api->token && !mt_chosen_switch(request->choices, "dry-run"))
        return mt_fail(err, MT_BAD_INPUT,
                       "There is no token. Set GITHUB_TOKEN or GH_TOKEN; in a workflow, to ${{ github.token }}.");
    return mt_api_open(api, err);
}

/* *other is the run's branch if that is not the default one, else nullptr. */
static bool find_other_branch(const char **other, mt_api *api, mt_request *request, mt_error *err) {
    const char *branch = mt_chosen(request->choices, "branch");
    *other = nullptr;
    if (!branch && variable_starts_with("GITHUB_EVENT_NAME", "schedule"))
        return true;
    if (!branch)
        branch = variable_starts_with("GITHUB_REF", "refs/heads/") ? mt_getenv("GITHUB_REF") + strlen("refs/heads/")
                                                                   : mt_getenv("GITHUB_REF_NAME");
    if (!branch)
        return mt_fail(
            err, MT_BAD_INPUT,
            "Only runs of the default branch count, and GITHUB_REF does not say which this is. Give --branch NAME.");
    const char *default_branch =
        mt_chosen(request->choices, "repository") ? nullptr : default_branch_of_event(request->arena);
    if (!default_branch) {
        mt_reply reply;
        if (!connect_to_github(api, request, err) ||
            !mt_api_call(&reply, api, "GET", mt_api_url(api, ""), nullptr, err) || !mt_api_check(api, &reply, err))
            return false;
        if (!(default_branch = mt_get_text(reply.json, "default_branch", nullptr)))
            return mt_fail(err, MT_BAD_INPUT, "The answer to GET %.300s names no default branch. Check GITHUB_API_URL.",
                           reply.url);
    }
    *other = strcmp(branch, default_branch) == 0 ? nullptr : branch;
    return true;
}

static bool carry_out(mt_drop_decision decision, mt_issue *issue, mt_api *api, mt_request *request, mt_error *err) {
    static const struct {
        const char *action, *done;
    } words[] = {[MT_DROP_OPEN] = {"open", "Opened"},
                 [MT_DROP_UPDATE] = {"update", "Updated"},
                 [MT_DROP_CLOSE] = {"close", "Closed"}};
    typeof(*words) wording = words[decision.action];
    mt_arena *arena = request->arena;
    const char *body = mt_closing_comment(arena, decision.marker), *change = mt_describe_change(arena, decision.marker);
    if (decision.action != MT_DROP_CLOSE &&
        !mt_issue_body(&body, arena, decision.marker, mt_vocabulary_of(request), err))
        return false;
    mt_text text = {.arena = arena};
    if (mt_chosen_switch(request->choices, "dry-run")) {
        mt_say(&text, MT_BOLD, "Would %s %s: %s\n", wording.action,
               issue->number ? mt_format(arena, "issue #%zu", issue->number) : "the issue \"Mutation score dropped\"",
               change);
        mt_say_lines(&text, MT_PLAIN, 0, decision.action == MT_DROP_CLOSE ? body : strchr(body, '\n'));
        return announce(request, wording.action, issue, &text);
    }
    if (!(decision.action == MT_DROP_OPEN     ? mt_open_issue(issue, api, body, err)
          : decision.action == MT_DROP_UPDATE ? mt_update_issue(issue, api, body, err)
                                              : mt_close_issue(issue, api, body, err)))
        return false;
    mt_say(&text, MT_PLAIN, "%s issue #%zu: %s\n", wording.done, issue->number, change);
    if (issue->url)
        mt_say(&text, MT_DIM, "%s\n", issue->url);
    return announce(request, wording.action, issue, &text);
}

static bool keep_in_step(mt_api *api, mt_request *request, const cJSON *report, mt_error *err) {
    const char *other_branch;
    mt_issue issue;
    mt_markers accepted = {0};
    if (!find_other_branch(&other_branch, api, request, err))
        return false;
    if (other_branch)
        return do_nothing(request, mt_format(request->arena, "%s is not the default branch", other_branch));
    if (!connect_to_github(api, request, err) || !mt_find_open_issue(&issue, api, err) ||
        (!issue.number && mt_is_below_a_mark(report) && !mt_find_acceptances(&accepted, api, err)))
        return false;
    mt_drop_decision decision = mt_decide_drop(request->arena, report, issue.marker, accepted);
    if (decision.action == MT_DROP_NOTHING)
        return do_nothing(request, mt_is_below_a_mark(report) ? "this drop was accepted" : "the score has not dropped");
    return carry_out(decision, &issue, api, request, err);
}

bool mt_issue_command(mt_request *request, mt_error *err) {
    mt_last_run last;
    cJSON *report;
    if (!mt_find_last_run(&last, request, err))
        return false;
    const char *path =
        request->operands.count ? mt_absolute(request->arena, request->current, request->operands.items[0]) : last.path;
    if (!mt_report_read_tree(&report, request->arena, path, err) || !mt_report_check_record(report, path, err))
        return false;
    if (!mt_record_is_usable(report))
        return do_nothing(request, "the run is incomplete");
    if (never_acts_for())
        return do_nothing(request, never_acts_for());
    mt_api api = {0};
    if (keep_in_step(&api, request, report, err))
        return true;
    /* A server may have quoted it. */
    bool is_secret = api.token && strlen(api.token) >= SHORTEST_SECRET;
    for (char *at = err->message; is_secret && (at = strstr(at, api.token)); at += strlen(api.token))
        memset(at, '*', strlen(api.token));
    return false;
}
