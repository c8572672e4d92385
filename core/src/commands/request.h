/* request.h: what a command is given, and how it answers. */
#ifndef MT_REQUEST_H
#define MT_REQUEST_H
#include "base/json.h"
#include "config/choices.h"
#include "score/results.h"

#include <stdatomic.h>

typedef struct mt_command mt_command;

typedef struct {
    const char *name;
    double seconds;
} mt_stint;

typedef struct mutastic_request {
    mt_arena *arena;
    const mt_command *command;
    const char *home;
    const char *current; /* directory */
    mt_strings operands;
    mt_choices choices;
    mt_error refusal; /* the first thing that was wrong with it */
    mutastic_listener *listener;
    void *context;
    atomic_bool interrupted;
    double started;           /* as mt_seconds gives it */
    MT_LIST(mt_stint) stints; /* for --timings */
    mutastic_outcome outcome; /* when the command returns true */
} mt_request;

double mt_seconds(void);
mt_vocabulary mt_vocabulary_of(const mt_request *request);
/* For `return mt_go_on(...) && ...` between long steps. */
bool mt_go_on(const mt_request *request, mt_error *err);

/* Where an event's text belongs. */
typedef enum { MT_PROGRESS, MT_WARNING, MT_ERROR, MT_RESULT, MT_FAILING_RESULT } mt_channel;

/* docs/library.md lists the events. */
cJSON *mt_event(const char *reason);
/* Deletes the event. The text may be nullptr or empty. */
void mt_tell(mt_request *request, cJSON *event, mt_channel channel, const mt_text *text);
void mt_warn(mt_request *request, const char *message);
#endif
