/* The regex operator: one mutant for the first anchor, quantifier and character class of each kind in a pattern. */
#include "mutants/operators/operator.h"

typedef enum { START, END, PLUS, STAR, OPTIONAL, SHORTHAND, SET, KINDS } kind;

typedef struct {
    mt_place *place;
    const char *pattern;
    bool done[KINDS];
} scan;

static void replace(scan *work, kind which, const char *at, size_t length, const char *by, const char *description) {
    if (work->done[which])
        return;
    work->done[which] = true;
    mt_propose_string(
        work->place,
        mt_format(work->place->arena, "%.*s%s%s", (int)(at - work->pattern), work->pattern, by, at + length),
        description);
}

/* The method that takes the constant as its pattern, or nullptr. */
static const char *user_of(const mt_place *place) {
    const mt_value *value = place->step->result;
    if (value->consumers.count != 1 || !mt_is_call(place->scope->instructions[value->consumers.items[0]].op))
        return nullptr;
    const mt_constant *called = place->scope->instructions[value->consumers.items[0]].constant;
    const mt_step *call = &place->scope->steps[value->consumers.items[0]];
    bool is_static = mt_same(called->owner, "java/util/regex/Pattern") && mt_among(called->name, "compile matches");
    bool is_instance = (mt_same(called->owner, "java/lang/String") &&
                        mt_among(called->name, "matches replaceAll replaceFirst split")) ||
                       (mt_same(called->owner, "kotlin/text/Regex") && mt_same(called->name, "<init>"));
    return (is_static || is_instance) && call->operand_count > is_instance && call->operands[is_instance] == value
               ? called->name
               : nullptr;
}

/* Returns the last character of the escape. */
static const char *scan_escape(scan *work, const char *at) {
    if (at[1] && strchr("dswDSW", at[1]))
        replace(work, SHORTHAND, at + 1, 1, (char[]){(char)(at[1] ^ ('a' ^ 'A')), 0}, "negates a class of the pattern");
    const char *end = at[1] == 'Q' ? strstr(at, "\\E") : at;
    if (!end || !at[1])
        return at + strlen(at) - 1;
    return end + 1 + (at[1] == 'c' && at[2]);
}

void mt_operator_regex(mt_place *place) {
    scan work = {.place = place, .pattern = mt_pushed_string(place->instruction)};
    const char *user = work.pattern ? user_of(place) : nullptr;
    if (!user)
        return;
    work.done[START] = work.done[END] = mt_same(user, "matches"); /* it is anchored anyway */
    int sets = 0;
    bool after_atom = false;
    for (const char *at = work.pattern; *at; at++) {
        bool is_atom = sets || !strchr("(|+*?}^", *at);
        if (*at == '\\')
            at = scan_escape(&work, at);
        else if (*at == '[' && sets++ == 0)
            replace(&work, SET, at + 1, at[1] == '^', at[1] == '^' ? "" : "^", "negates a set of the pattern");
        else if (sets)
            sets -= *at == ']' && at[-1] != '[' && !(at[-1] == '^' && at[-2] == '[');
        else if (*at == '^' && at == work.pattern && !strchr("+*?{", at[1]))
            replace(&work, START, at, 1, "", "drops the pattern's ^");
        else if (*at == '$' && !at[1])
            replace(&work, END, at, 1, "", "drops the pattern's $");
        else if (*at == '+' && after_atom)
            replace(&work, PLUS, at, 1, "*", "uses * instead of + in the pattern");
        else if (*at == '*' && after_atom)
            replace(&work, STAR, at, 1, "+", "uses + instead of * in the pattern");
        else if (*at == '?' && after_atom && at[1] != '+')
            replace(&work, OPTIONAL, at, 1, "", "drops a ? of the pattern");
        after_atom = is_atom;
    }
}
