#include "github/api.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uv.h>

enum { MOST_HOPS = 5, MOST_PAGES = 500, FIRST_LIMIT_WAIT = 60, LONGEST_WAIT = 15 * 60, TICKS_PER_SECOND = 20 };

bool mt_api_open(mt_api *api, mt_error *err) {
    mt_strings headers = mt_split(api->arena,
                                  "Accept: application/vnd.github+json\nX-GitHub-Api-Version: 2022-11-28\n"
                                  "User-Agent: mutastic/" MT_VERSION "\nContent-Type: application/json\nExpect:",
                                  '\n');
    if (api->token)
        MT_PUSH(api->arena, headers, mt_format(api->arena, "Authorization: Bearer %s", api->token));
    return mt_http_open(&api->http, api->arena, api->base_url, headers, api->interrupted, err);
}

const char *mt_api_url(const mt_api *api, const char *path) {
    size_t length = strlen(api->base_url);
    while (length && api->base_url[length - 1] == '/')
        length--;
    return mt_format(api->arena, "%.*s/repos/%s%s", (int)length, api->base_url, api->repository, path);
}

static bool pause_for(const mt_api *api, long seconds, mt_error *err) {
    for (long tick = 0; tick < seconds * TICKS_PER_SECOND && !*api->interrupted; tick++)
        uv_sleep(1000 / TICKS_PER_SECOND);
    return !*api->interrupted || mt_fail(err, MT_INTERRUPTED, "Interrupted.");
}

bool mt_api_back_off(mt_api *api, int attempt, mt_error *err) {
    api->has_written = false; /* this wait serves as the one between writes */
    return pause_for(api, 1L << (attempt - 1), err);
}

/* libcurl's own following would turn a POST into a GET. */
static bool send_following(mt_reply *reply, mt_api *api, const char *url, const char *body, mt_error *err) {
    mt_response *response = &reply->response;
    for (int hops = 0; hops <= MOST_HOPS; hops++) {
        if (!mt_http_send(response, api->http, reply->method, reply->url = url, body, err))
            return false;
        const char *location = mt_header(response, "location");
        long status = response->status;
        if (!location || (status != 301 && status != 302 && status != 307 && status != 308)) {
            reply->json = mt_json_own(api->arena, response->body.data ? cJSON_Parse(response->body.data) : nullptr);
            return true;
        }
        if (!mt_http_resolve(&url, api->http, url, location, err))
            return false;
    }
    return mt_fail(err, MT_BAD_INPUT,
                   "GitHub redirected more than %d times. Check GITHUB_API_URL and the repository's name.", MOST_HOPS);
}

/* Seconds, or -1 if the reply is not about a rate limit. */
static long limit_wait(const mt_reply *reply, int attempt) {
    const mt_response *response = &reply->response;
    const char *after = mt_header(response, "retry-after"), *remaining = mt_header(response, "x-ratelimit-remaining");
    const char *reset = mt_header(response, "x-ratelimit-reset");
    bool is_spent = remaining && strcmp(remaining, "0") == 0;
    if (response->status != 403 && response->status != 429)
        return -1;
    if (after && *after >= '0' && *after <= '9')
        return strtol(after, nullptr, 10);
    if (is_spent && reset) {
        long until = strtol(reset, nullptr, 10);
        return until > time(nullptr) ? until - time(nullptr) + 1 : 1;
    }
    bool is_limited =
        after || is_spent || response->status == 429 || strstr(mt_get_text(reply->json, "message", ""), "rate limit");
    return is_limited ? (long)FIRST_LIMIT_WAIT << (attempt - 1) : -1;
}

bool mt_reply_is_in_doubt(const mt_reply *reply) {
    return reply->response.status == 0 || reply->response.status >= 500;
}

bool mt_api_call(mt_reply *out, mt_api *api, const char *method, const char *url, const cJSON *body, mt_error *err) {
    const char *printed = body ? mt_json_print(api->arena, body) : nullptr;
    if (!pause_for(api, body && api->has_written, err))
        return false;
    for (int attempt = 1;; attempt++) {
        *out = (mt_reply){.method = method};
        api->has_written |= body != nullptr;
        if (!send_following(out, api, url, printed, err))
            return false;
        long wait = limit_wait(out, attempt);
        if (wait >= 0 && (wait > LONGEST_WAIT || attempt == MT_API_TRIES))
            return mt_fail(err, MT_BAD_INPUT,
                           "GitHub's rate limit is reached, for about %ld more minutes. Run this again later.",
                           wait / 60 + 1);
        if (wait >= 0)
            api->warn(api->context, mt_format(api->arena, "GitHub's rate limit is reached. Waiting %ld s.", wait));
        else if (!mt_reply_is_in_doubt(out) || strcmp(method, "POST") == 0 || attempt == MT_API_TRIES)
            return true;
        if (!(wait >= 0 ? pause_for(api, wait, err) : mt_api_back_off(api, attempt, err)))
            return false;
    }
}

static const char *reason_in(const mt_api *api, const mt_reply *reply) {
    mt_strings parts = {0};
    const cJSON *errors = mt_get(reply->json, "errors");
    MT_PUSH(api->arena, parts, mt_get_text(reply->json, "message", reply->json ? "no message" : "not JSON"));
    MT_EACH_JSON (error, errors)
        MT_PUSH(api->arena, parts,
                mt_get_text(
                    error, "message",
                    mt_format(api->arena, "%s %s", mt_get_text(error, "field", ""), mt_get_text(error, "code", ""))));
    return mt_join(api->arena, parts, "; ");
}

static const char *cure_for(long status) {
    switch (status) {
    case 401:
        return "Check that GITHUB_TOKEN or GH_TOKEN holds a valid token.";
    case 403:
    case 404:
        return "Check the repository's name, and give the token the permission `issues: write`.";
    case 410:
        return "Check that the repository has issues enabled, and that mutastic is up to date.";
    default:
        return status == 0 || status >= 500 ? "Run this again later."
                                            : "Check GITHUB_API_URL, and that mutastic is up to date.";
    }
}

bool mt_api_check(const mt_api *api, const mt_reply *reply, mt_error *err) {
    long status = reply->response.status;
    if (status == 0)
        return mt_fail(err, MT_BAD_INPUT, "%s %.300s broke off: %s. %s", reply->method, reply->url,
                       reply->response.fault, cure_for(status));
    return (status / 100 == 2 && reply->json) ||
           mt_fail(err, MT_BAD_INPUT, "GitHub answered %s %.300s with %ld: %.1000s. %s", reply->method, reply->url,
                   status, reason_in(api, reply), cure_for(status));
}

/* From `<URL>; rel="prev", <URL>; rel="next"`. */
static const char *next_page(mt_arena *arena, const char *links) {
    mt_strings each = mt_split(arena, links ? links : "", '<');
    MT_EACH (link, each) {
        const char *end = strchr(*link, '>');
        if (end && strstr(end, "rel=\"next\""))
            return mt_copy(arena, *link, end - *link);
    }
    return nullptr;
}

bool mt_api_each(mt_api *api, const char *url, bool (*visit)(void *context, const cJSON *entry), void *context,
                 mt_error *err) {
    for (int page = 0; page < MOST_PAGES; page++) {
        mt_reply reply;
        if (!mt_api_call(&reply, api, "GET", url, nullptr, err) || !mt_api_check(api, &reply, err))
            return false;
        if (!cJSON_IsArray(reply.json))
            return mt_fail(err, MT_BAD_INPUT, "The answer to GET %.300s is not a list. Check GITHUB_API_URL.",
                           reply.url);
        MT_EACH_JSON (entry, reply.json)
            if (!visit(context, entry))
                return true;
        const char *next = next_page(api->arena, mt_header(&reply.response, "link"));
        if (!next)
            return true;
        if (!mt_http_resolve(&url, api->http, reply.url, next, err))
            return false;
    }
    return mt_fail(err, MT_UNSUPPORTED, "GitHub's list goes on for more than %d pages. Take the label off old issues.",
                   MOST_PAGES);
}
