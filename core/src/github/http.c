#include "github/http.h"

#include <curl/curl.h>
#include <string.h>
#include <strings.h>
#include <uv.h>

enum { SECONDS_TO_CONNECT = 20, SECONDS_PER_EXCHANGE = 60, LARGEST_BODY = 64 << 20, MOST_HEADERS = 500 };

/* clang-format off */
#define CURL_FUNCTIONS(F) \
    F(easy_init) F(easy_cleanup) F(easy_setopt) F(easy_perform) F(easy_getinfo) F(easy_strerror) \
    F(slist_append) F(slist_free_all) F(url) F(url_cleanup) F(url_set) F(url_get) F(free)
/* clang-format on */
#define POINTER(name) typeof(curl_##name) *name;

struct mt_http {
    CURL_FUNCTIONS(POINTER)
    mt_arena *arena;
    const char *origin;
    const atomic_bool *interrupted;
    CURL *handle;
    struct curl_slist *headers;
};

/* It stays loaded: its TLS library leaves handlers to be run at exit. */
static bool load_curl(mt_http *http, mt_error *err) {
    uv_lib_t library;
    bool ok = uv_dlopen("libcurl.so.4", &library) == 0;
#define LOAD(name) ok = ok && uv_dlsym(&library, "curl_" #name, (void **)&http->name) == 0;
    CURL_FUNCTIONS(LOAD)
    if (ok)
        return true;
    mt_fail(err, MT_BAD_INPUT, "Cannot load libcurl: %s. Install libcurl 7.62 or later (on Debian, libcurl4).",
            uv_dlerror(&library));
    uv_dlclose(&library);
    return false;
}

typedef struct {
    const char *url, *scheme, *host, *origin;
} address;

static const char *part_of(mt_http *http, CURLU *url, CURLUPart which, unsigned flags) {
    char *part = nullptr;
    const char *copy = mt_strdup(http->arena, http->url_get(url, which, &part, flags) == CURLUE_OK ? part : "");
    http->free(part);
    return copy;
}

static bool parse(address *out, mt_http *http, const char *base, const char *reference) {
    CURLU *url = http->url();
    bool ok = http->url_set(url, CURLUPART_URL, base, CURLU_DISALLOW_USER) == CURLUE_OK &&
              (!reference || http->url_set(url, CURLUPART_URL, reference, CURLU_DISALLOW_USER) == CURLUE_OK);
    *out = (address){part_of(http, url, CURLUPART_URL, 0), part_of(http, url, CURLUPART_SCHEME, 0),
                     part_of(http, url, CURLUPART_HOST, 0), nullptr};
    out->origin = mt_format(http->arena, "%s://%s:%s", out->scheme, out->host,
                            part_of(http, url, CURLUPART_PORT, CURLU_DEFAULT_PORT));
    http->url_cleanup(url);
    return ok;
}

static bool is_loopback(const char *host) {
    uint8_t ip[4];
    return strcasecmp(host, "localhost") == 0 || strcmp(host, "[::1]") == 0 ||
           (uv_inet_pton(AF_INET, host, ip) == 0 && ip[0] == 127);
}

static size_t take_body(char *bytes, size_t one, size_t size, void *context) {
    mt_response *response = context;
    if (response->body.size + one * size > LARGEST_BODY)
        return 0;
    mt_append(&response->body, bytes, one * size);
    return one * size;
}

static size_t take_header(char *bytes, size_t one, size_t size, void *context) {
    mt_response *response = context;
    char *name = mt_copy(response->body.arena, bytes, one * size), *value = strchr(name, ':');
    if (value) {
        *value++ = 0;
        value[strcspn(value, "\r\n")] = 0;
        MT_PUSH(response->body.arena, response->headers, (mt_setting){name, value + strspn(value, " \t")});
    }
    return response->headers.count > MOST_HEADERS ? 0 : one * size;
}

static int is_interrupted(void *context, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return *((mt_http *)context)->interrupted;
}

static void release(void *context) {
    mt_http *http = context;
    http->easy_cleanup(http->handle);
    http->slist_free_all(http->headers);
}

bool mt_http_open(mt_http **out, mt_arena *arena, const char *base_url, mt_strings headers,
                  const atomic_bool *interrupted, mt_error *err) {
    mt_http *http = *out = MT_NEW(arena, mt_http, 1);
    address base;
    http->arena = arena;
    http->interrupted = interrupted;
    if (!load_curl(http, err))
        return false;
    if (!parse(&base, http, base_url, nullptr))
        return mt_fail(err, MT_BAD_INPUT,
                       "GITHUB_API_URL is not a plain URL. Give one such as https://HOST/api/v3, with no user name.");
    bool is_local = strcmp(base.scheme, "http") == 0 && is_loopback(base.host);
    if (strcmp(base.scheme, "https") != 0 && !is_local)
        return mt_fail(err, MT_BAD_INPUT,
                       "GITHUB_API_URL is at %.200s, where the token would travel unencrypted. Use https.",
                       base.origin);
    http->origin = base.origin;
    http->handle = http->easy_init();
    mt_arena_defer(arena, release, http);
    if (!http->handle)
        return mt_fail(err, MT_BAD_INPUT, "libcurl cannot start. Reinstall it.");
    MT_EACH (header, headers)
        http->headers = http->slist_append(http->headers, *header);
    http->easy_setopt(http->handle, CURLOPT_HTTPHEADER, http->headers);
    http->easy_setopt(http->handle, CURLOPT_NOSIGNAL, 1L);
    http->easy_setopt(http->handle, CURLOPT_CONNECTTIMEOUT, (long)SECONDS_TO_CONNECT);
    http->easy_setopt(http->handle, CURLOPT_TIMEOUT, (long)SECONDS_PER_EXCHANGE);
    http->easy_setopt(http->handle, CURLOPT_WRITEFUNCTION, take_body);
    http->easy_setopt(http->handle, CURLOPT_HEADERFUNCTION, take_header);
    http->easy_setopt(http->handle, CURLOPT_XFERINFOFUNCTION, is_interrupted);
    http->easy_setopt(http->handle, CURLOPT_XFERINFODATA, http);
    http->easy_setopt(http->handle, CURLOPT_NOPROGRESS, 0L);
    /* On a kept connection that turns out dead, libcurl would send a write again behind our back. */
    http->easy_setopt(http->handle, CURLOPT_FORBID_REUSE, 1L);
    if (is_local) /* a proxy would see the token */
        http->easy_setopt(http->handle, CURLOPT_PROXY, "");
    return true;
}

bool mt_http_resolve(const char **out, mt_http *http, const char *from, const char *reference, mt_error *err) {
    address target;
    if (!parse(&target, http, from, reference) || strcasecmp(target.origin, http->origin) != 0)
        return mt_fail(
            err, MT_BAD_INPUT,
            "%s pointed to %.200s, which is not followed: the token is for the first alone. Check GITHUB_API_URL.",
            http->origin, reference);
    *out = target.url;
    return true;
}

bool mt_http_send(mt_response *out, mt_http *http, const char *method, const char *url, const char *body,
                  mt_error *err) {
    CURL *handle = http->handle;
    *out = (mt_response){.body = {.arena = http->arena}};
    http->easy_setopt(handle, CURLOPT_URL, url);
    http->easy_setopt(handle, CURLOPT_HTTPGET, 1L);
    if (body)
        http->easy_setopt(handle, CURLOPT_POSTFIELDS, body);
    http->easy_setopt(handle, CURLOPT_CUSTOMREQUEST, method);
    http->easy_setopt(handle, CURLOPT_WRITEDATA, out);
    http->easy_setopt(handle, CURLOPT_HEADERDATA, out);
    CURLcode code = http->easy_perform(handle);
    switch (code) {
    case CURLE_OK:
        http->easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &out->status);
        return true;
    case CURLE_ABORTED_BY_CALLBACK:
        return mt_fail(err, MT_INTERRUPTED, "Interrupted.");
    case CURLE_COULDNT_RESOLVE_PROXY:
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_CONNECT:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_PEER_FAILED_VERIFICATION:
        return mt_fail(err, MT_BAD_INPUT, "Cannot reach %s: %s. Check the network and GITHUB_API_URL.", http->origin,
                       http->easy_strerror(code));
    default:
        out->fault = http->easy_strerror(code);
        return true;
    }
}

const char *mt_header(const mt_response *response, const char *name) {
    MT_EACH (header, response->headers)
        if (strcasecmp(header->name, name) == 0)
            return header->value;
    return nullptr;
}
