#include "report/why.h"

#include "base/text.h"
#include "classfile/names.h"

enum { LONGEST_CODE = 70 };

/* On one line, and cut short. */
static const char *code(mt_arena *arena, const char *source) {
    mt_text text = {.arena = arena};
    mt_append(&text, "`", 1);
    while (*source && (text.size < LONGEST_CODE || (*source & 0xC0) == 0x80)) {
        size_t blanks = strspn(source, " \t\r\n");
        mt_append(&text, blanks ? " " : source, 1);
        source += blanks ? blanks : 1;
    }
    return mt_format(arena, "%s%s`", text.data, *source ? "…" : "");
}

const char *mt_change_in_short(mt_arena *arena, const mt_placement *placement) {
    if (!placement->replacement)
        return nullptr;
    return mt_same(placement->replacement, ";")
               ? mt_format(arena, "without %s", code(arena, placement->original))
               : mt_format(arena, "%s → %s", code(arena, placement->original), code(arena, placement->replacement));
}

static const char *why_condition(mt_arena *arena, const mt_mutant *mutant, const mt_placement *placement,
                                 bool differed) {
    const char *subject = code(arena, placement->subject);
    if (mt_same(mutant->operator_name, "boundary"))
        return differed ? mt_format(arena, "A test has %s, but nothing checks the outcome there.", subject)
                        : mt_format(arena, "No test has %s.", subject);
    const char *other = mt_ends(placement->description, "true") ? "false" : "true";
    return differed ? mt_format(arena, "A test makes %s %s, but nothing checks what that changes.", subject, other)
                    : mt_format(arena, "No test makes %s %s.", subject, other);
}

static const char *why_never_differed(mt_arena *arena, const mt_mutant *mutant, const mt_placement *placement) {
    if (mutant->site.kind == MT_SITE_RETURN && placement->subject)
        return mt_format(arena, "No test makes it return anything but %s.", code(arena, placement->subject));
    if (placement->replacement && mutant->site.kind == MT_SITE_STORE)
        return "No test makes this assignment change the variable.";
    if (placement->replacement && strlen(placement->original) > strlen(">>>"))
        return mt_format(arena, "No test makes %s differ from %s.", code(arena, placement->original),
                         code(arena, placement->replacement));
    return "No test has values for which the change gives another result.";
}

/* Only of some changes is it known that a value did differ. */
static const char *why_unchecked(const mt_mutant *mutant) {
    switch (mutant->site.kind) {
    case MT_SITE_CONDITION:
        return "A test takes the other branch, but nothing checks what that changes.";
    case MT_SITE_CONNECTOR:
        return "No test checks a case in which just one of the two sides holds.";
    case MT_SITE_BINARY:
    case MT_SITE_NEGATION:
    case MT_SITE_INCREMENT:
        return "The value changes, but nothing checks it.";
    case MT_SITE_RETURN:
        return "Tests get the changed result, but nothing checks it.";
    case MT_SITE_STORE:
    case MT_SITE_FIELD_WRITE:
        return "Tests run the assignment, but nothing checks the value that it stores.";
    default:
        return mt_begins(mutant->operator_name, "remove-")
                   ? "Tests run this, but nothing checks its effect."
                   : "Tests run the changed code, but nothing checks what it changes.";
    }
}

const char *mt_why_missed(mt_arena *arena, const mt_mutant *mutant, const mt_placement *placement,
                          const mt_verdict *verdict) {
    if (verdict->result == MT_NOT_COVERED)
        return "No test runs this code.";
    if (verdict->result != MT_MISSED)
        return nullptr;
    if (mutant->site.kind == MT_SITE_CONDITION && placement->subject)
        return why_condition(arena, mutant, placement, !verdict->never_differed);
    return verdict->never_differed ? why_never_differed(arena, mutant, placement) : why_unchecked(mutant);
}
