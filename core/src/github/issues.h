/* issues.h: finds and changes the "Mutation score dropped" issues of a repository. */
#ifndef MT_ISSUES_H
#define MT_ISSUES_H
#include "github/api.h"
#include "github/drop.h"

typedef struct {
    size_t number; /* 0 if there is no issue */
    const char *url;
    const cJSON *marker;
} mt_issue;

/* The newest. */
bool mt_find_open_issue(mt_issue *out, mt_api *api, mt_error *err);
bool mt_find_acceptances(mt_markers *out, mt_api *api, mt_error *err);

bool mt_open_issue(mt_issue *out, mt_api *api, const char *body, mt_error *err);
bool mt_update_issue(const mt_issue *issue, mt_api *api, const char *body, mt_error *err);
bool mt_close_issue(const mt_issue *issue, mt_api *api, const char *comment, mt_error *err);
#endif
