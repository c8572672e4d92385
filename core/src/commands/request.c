#include "commands/request.h"

#include <uv.h>

double mt_seconds(void) {
    return (double)uv_hrtime() / 1e9;
}

mt_vocabulary mt_vocabulary_of(const mt_request *request) {
    return mt_chosen_is(request->choices, "vocabulary", "classic") ? MT_VOCABULARY_CLASSIC : MT_VOCABULARY_PLAIN;
}

bool mt_go_on(const mt_request *request, mt_error *err) {
    return !request->interrupted || mt_fail(err, MT_INTERRUPTED, "Interrupted.");
}

cJSON *mt_event(const char *reason) {
    cJSON *event = cJSON_CreateObject();
    mt_put_text(event, "schema", "mutastic.events/v1");
    mt_put_text(event, "reason", reason);
    return event;
}

void mt_tell(mt_request *request, cJSON *json, mt_channel channel, const mt_text *text) {
    mt_arena *arena = mt_arena_new();
    mutastic_event event = {.reason = mt_get_text(json, "reason", ""),
                            .level = channel == MT_WARNING                                 ? "warning"
                                     : channel == MT_ERROR || channel == MT_FAILING_RESULT ? "error"
                                                                                           : "info",
                            .is_result = channel >= MT_RESULT};
    if (text && text->size) {
        event.coloured_text = mt_copy(text->arena, text->data, text->size - (text->data[text->size - 1] == '\n'));
        event.text = mt_unstyled(text->arena, event.coloured_text);
        mt_put_text(json, "level", event.level);
        bool relays_colour = mt_chosen(request->choices, "bridge") && mt_chosen_is(request->choices, "color", "always");
        mt_put_text(json, "text", relays_colour ? event.coloured_text : event.text);
    }
    event.json = mt_json_print(arena, mt_json_own(arena, json));
    if (request->listener)
        request->listener(request->context, &event);
    mt_arena_free(arena);
}

void mt_warn(mt_request *request, const char *message) {
    cJSON *event = mt_event("warning");
    mt_text text = {.arena = request->arena};
    mt_put_text(event, "message", message);
    mt_say_lines(&text, MT_PLAIN, 0, message);
    mt_tell(request, event, MT_WARNING, &text);
}
