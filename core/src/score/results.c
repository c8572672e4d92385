#include "score/results.h"

#include <string.h>

const mt_result_name mt_result_names[MT_RESULT_COUNT] = {
    [MT_CAUGHT] = {"Killed", "✓", {"Caught", "Killed"}, MT_GREEN},
    [MT_MISSED] = {"Survived", "✗", {"Missed", "Survived"}, MT_RED},
    [MT_TIMED_OUT] = {"Timeout", "⏱", {"Timed out", "Timed out"}, MT_GREEN},
    [MT_NOT_COVERED] = {"NoCoverage", "○", {"Not covered", "Not covered"}, MT_YELLOW},
    [MT_SKIPPED] = {"Ignored", "", {"Skipped", "Skipped"}, MT_DIM},
    [MT_NO_VERDICT] = {"RuntimeError", "!", {"No verdict", "No verdict"}, MT_RED},
    [MT_PENDING] = {"Pending", "?", {"Not run", "Not run"}, MT_YELLOW},
};

bool mt_result_of_status(mt_result *out, const char *status) {
    for (int result = 0; result < MT_RESULT_COUNT; result++)
        if (strcmp(mt_result_names[result].status, status) == 0) {
            *out = result;
            return true;
        }
    return false;
}

bool mt_is_detected(mt_result result) {
    return result == MT_CAUGHT || result == MT_TIMED_OUT;
}

bool mt_is_miss(mt_result result) {
    return result == MT_MISSED || result == MT_NOT_COVERED;
}

const char *mt_count_of_misses(mt_arena *arena, mt_vocabulary vocabulary, size_t count, const char *adjective) {
    const char *noun = vocabulary == MT_VOCABULARY_CLASSIC ? "survivor" : "miss";
    return mt_count_of(arena, count, mt_format(arena, "%s%s", adjective, noun));
}
