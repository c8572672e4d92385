/* api.h: GitHub's REST API for one repository: redirects, rate limits, pages and retries. */
#ifndef MT_API_H
#define MT_API_H
#include "base/json.h"
#include "github/http.h"

enum { MT_API_TRIES = 4 };

typedef struct {
    /* Given. */
    mt_arena *arena;
    const char *base_url, *repository, *token; /* the token may be nullptr */
    const atomic_bool *interrupted;
    void (*warn)(void *context, const char *message);
    void *context;
    /* Kept by the functions below. */
    mt_http *http;
    bool has_written;
} mt_api;

typedef struct {
    const char *method, *url;
    mt_response response;
    cJSON *json; /* nullptr if the body is none */
} mt_reply;

bool mt_api_open(mt_api *api, mt_error *err);
/* `path` follows the repository's address: "/issues". */
const char *mt_api_url(const mt_api *api, const char *path);

/* Fails only if there is no reply to look at. Repeats a GET or PATCH whose outcome is in doubt, and never a POST. */
bool mt_api_call(mt_reply *out, mt_api *api, const char *method, const char *url, const cJSON *body, mt_error *err);
/* After a server error or a broken exchange, a request may or may not have taken effect. */
bool mt_reply_is_in_doubt(const mt_reply *reply);
/* Fails, with GitHub's reason and the cure, unless the reply is a success that holds JSON. */
bool mt_api_check(const mt_api *api, const mt_reply *reply, mt_error *err);
/* Waits longer for each attempt, from 1. */
bool mt_api_back_off(mt_api *api, int attempt, mt_error *err);

/* Shows each entry of a list, page after page, until `visit` returns false. */
bool mt_api_each(mt_api *api, const char *url, bool (*visit)(void *context, const cJSON *entry), void *context,
                 mt_error *err);
#endif
