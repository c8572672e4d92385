/* http.h: single HTTP exchanges with one origin. libcurl is loaded here, so no other command needs it installed. */
#ifndef MT_HTTP_H
#define MT_HTTP_H
#include "base/text.h"
#include "config/job.h"

#include <stdatomic.h>

typedef struct mt_http mt_http;

typedef struct {
    long status;       /* 0 if the exchange broke off: the request may or may not have arrived */
    const char *fault; /* why it did */
    mt_settings headers;
    mt_text body;
} mt_response;

/* `headers` go with every request, and so only to the origin of `base_url`. That is HTTPS, or HTTP to loopback. */
bool mt_http_open(mt_http **out, mt_arena *arena, const char *base_url, mt_strings headers,
                  const atomic_bool *interrupted, mt_error *err);
/* Resolves a reference that came in the reply to `from`. Refuses another scheme, host or port. */
bool mt_http_resolve(const char **out, mt_http *http, const char *from, const char *reference, mt_error *err);
/* Follows no redirect. Fails only if the request cannot have arrived. `body` may be nullptr. */
bool mt_http_send(mt_response *out, mt_http *http, const char *method, const char *url, const char *body,
                  mt_error *err);
const char *mt_header(const mt_response *response, const char *name); /* nullptr if absent */
#endif
