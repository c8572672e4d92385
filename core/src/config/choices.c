#include "config/choices.h"

#include "base/files.h"
#include "base/json.h"
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *mt_getenv(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : nullptr;
}

/* NaN if it is none. cJSON reads a decimal point in any locale, where strtod would not. */
static double number_in(const char *text) {
    cJSON *parsed = cJSON_ParseWithOpts(text, nullptr, true);
    double number = cJSON_IsNumber(parsed) ? cJSON_GetNumberValue(parsed) : NAN;
    cJSON_Delete(parsed);
    return number;
}

static bool check_number(mt_choice *choice, mt_arena *arena, mt_error *err) {
    const mt_option *option = choice->option;
    bool whole = option->type == MT_WHOLE_NUMBER;
    if (*choice->value == '.')
        choice->value = mt_format(arena, "0%s", choice->value);
    double number = number_in(choice->value);
    return (number >= option->least && number <= option->most && (!whole || number == floor(number))) ||
           mt_fail(err, MT_BAD_INPUT, "%s cannot be '%.200s'. Give a %snumber from %.0f to %.0f.", choice->place,
                   choice->value, whole ? "whole " : "", option->least, option->most);
}

static const char *spelling_of(mt_strings valid, const char *value) {
    MT_EACH (each, valid)
        if (strcasecmp(*each, value) == 0)
            return *each;
    return nullptr;
}

static bool check_one_of(mt_choice *choice, mt_arena *arena, mt_error *err) {
    mt_strings valid = mt_split(arena, choice->option->shown.value_name, '|');
    const char *spelling = spelling_of(valid, choice->value);
    if (!spelling)
        return mt_fail(err, MT_BAD_INPUT, "%s cannot be '%.200s'. %s", choice->place, choice->value,
                       mt_suggest(arena, choice->value, valid));
    choice->value = spelling;
    return true;
}

static bool check_switch(mt_choice *choice, mt_arena *arena, mt_error *err) {
    bool on = spelling_of(mt_split(arena, "true yes on 1", ' '), choice->value);
    if (!on && !spelling_of(mt_split(arena, "false no off 0", ' '), choice->value))
        return mt_fail(err, MT_BAD_INPUT, "%s cannot be '%.200s'. Give true or false.", choice->place, choice->value);
    choice->value = on ? "true" : "false";
    return true;
}

static const char *trimmed(mt_arena *arena, const char *text) {
    while (isspace((unsigned char)*text))
        text++;
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return mt_copy(arena, text, length);
}

static bool needs_a_value(mt_choice choice, mt_error *err) {
    const char *wanted = choice.option->shown.value_name;
    return mt_fail(err, MT_BAD_INPUT, "%s has no value. Give it one (%s), or leave it out.", choice.place,
                   wanted ? wanted : "true|false");
}

static bool choose_words(mt_choices *choices, mt_arena *arena, mt_choice choice, mt_error *err) {
    size_t before = choices->count;
    mt_strings words = mt_split(arena, choice.value, ',');
    MT_EACH (word, words) {
        choice.value = trimmed(arena, *word);
        if (*choice.value)
            MT_PUSH(arena, *choices, choice);
    }
    return choices->count > before || needs_a_value(choice, err);
}

bool mt_choose(mt_choices *choices, mt_arena *arena, mt_choice choice, const char *directory, mt_error *err) {
    const mt_option *option = choice.option;
    bool may_be_empty = option->type == MT_TEXTS || (option->shown.alone && !*option->shown.alone);
    choice.value = choice.value ? choice.value : option->shown.alone;
    if (!choice.value || (!*choice.value && !may_be_empty))
        return needs_a_value(choice, err);
    bool ok = true;
    switch (option->type) {
    case MT_WORDS:
        return choose_words(choices, arena, choice, err);
    case MT_SWITCH:
        ok = check_switch(&choice, arena, err);
        break;
    case MT_NUMBER:
    case MT_WHOLE_NUMBER:
        ok = check_number(&choice, arena, err);
        break;
    case MT_ONE_OF:
        ok = check_one_of(&choice, arena, err);
        break;
    case MT_PATH:
    case MT_PATHS:
        choice.value = mt_absolute(arena, directory, choice.value);
        break;
    case MT_TEXT:
    case MT_TEXTS:
        break;
    }
    if (ok && (*choice.value || option->type != MT_TEXTS))
        MT_PUSH(arena, *choices, choice);
    return ok;
}

bool mt_choose_from_environment(mt_choices *choices, mt_arena *arena, unsigned groups, const char *directory,
                                mt_error *err) {
    const mt_option *option;
    for (size_t i = 0; (option = mt_option_at(i)); i++) {
        if (!(option->group & groups) || option->weakest < MT_FROM_VARIABLE)
            continue;
        char *name = mt_format(arena, "MUTASTIC_%s", option->shown.name);
        for (char *at = name; *at; at++)
            *at = *at == '-' ? '_' : *at >= 'a' ? *at - 'a' + 'A' : *at;
        const char *value = mt_getenv(name);
        bool is_beaten = !option->adds_up && mt_choice_of(*choices, option->shown.name);
        if (value && !is_beaten &&
            !mt_choose(choices, arena, (mt_choice){option, MT_FROM_VARIABLE, name, mt_strdup(arena, value)}, directory,
                       err))
            return false;
    }
    return true;
}

const mt_choice *mt_choice_of(mt_choices choices, const char *name) {
    const mt_option *option = mt_option_named(name);
    const mt_choice *found = nullptr;
    MT_EACH (choice, choices)
        if (choice->option == option && (!found || choice->origin <= found->origin))
            found = choice;
    return found;
}

const char *mt_chosen(mt_choices choices, const char *name) {
    const mt_choice *choice = mt_choice_of(choices, name);
    const mt_option *option = mt_option_named(name);
    return choice ? choice->value : option ? option->shown.fallback : nullptr;
}

bool mt_chosen_is(mt_choices choices, const char *name, const char *value) {
    const char *chosen = mt_chosen(choices, name);
    return chosen && strcmp(chosen, value) == 0;
}

bool mt_chosen_switch(mt_choices choices, const char *name) {
    return mt_chosen_is(choices, name, "true");
}

double mt_chosen_number(mt_choices choices, const char *name) {
    const char *chosen = mt_chosen(choices, name);
    return chosen ? number_in(chosen) : 0;
}

mt_strings mt_chosen_list(mt_arena *arena, mt_choices choices, const char *name) {
    const mt_choice *strongest = mt_choice_of(choices, name);
    const char *fallback = mt_chosen(choices, name);
    if (!strongest)
        return mt_split(arena, fallback ? fallback : "", ',');
    mt_strings values = {0};
    MT_EACH (choice, choices)
        if (choice->option == strongest->option && (choice->origin == strongest->origin || choice->option->adds_up))
            MT_PUSH(arena, values, choice->value);
    return values;
}
