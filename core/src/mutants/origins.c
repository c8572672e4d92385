/* Where each instruction was written: through Kotlin's inlining, and across the copies that compilers make. */
#include "mutants/methods.h"
#include "mutants/scope.h"

static mt_origin origin_of_line(const mt_scope *scope, const mt_smap *smap, uint32_t line, uint32_t last_own_line) {
    mt_origin origin = {.file = scope->unit->source_file, .line = line};
    const mt_line_range *range = mt_map_line(smap->declarations, line, &origin.line);
    /* An object that an inline function makes is copied whole, and keeps its own lines. */
    if (!range || (range->is_first_file && origin.line == line && !mt_is_inlined_object(scope->cls)))
        return origin;
    if (mt_index_get(scope->classes->source_files, range->file)) {
        origin.provenance = MT_INLINED_FROM_PROJECT;
        origin.file = range->file;
        return origin;
    }
    origin.provenance = MT_INLINED_FROM_LIBRARY;
    if (!mt_map_line(smap->calls, line, &origin.line))
        origin.line = last_own_line;
    return origin;
}

static void map_lines(mt_scope *scope, const mt_smap *smap) {
    /* Code before the first line stands at the declaration, of which the first line is all that is known. */
    uint32_t line = 0, last_own_line = 0;
    for (uint32_t at = 0; at < scope->code->count && !line; at++)
        line = scope->instructions[at].line;
    mt_origin origin = origin_of_line(scope, smap, line, 0);
    for (uint32_t at = 0; at < scope->code->count; at++) {
        if (scope->instructions[at].line && scope->instructions[at].line != line)
            origin = origin_of_line(scope, smap, line = scope->instructions[at].line, last_own_line);
        if (origin.provenance == MT_WRITTEN_HERE)
            last_own_line = origin.line;
        scope->origins[at] = origin;
        scope->origins[at].first_copy = at;
    }
}

static uint32_t first_copy(const mt_scope *scope, uint32_t at) {
    while (scope->origins[at].first_copy != at)
        at = scope->origins[at].first_copy;
    return at;
}

static void unite(mt_scope *scope, uint32_t left, uint32_t right) {
    left = first_copy(scope, left);
    right = first_copy(scope, right);
    scope->origins[left > right ? left : right].first_copy = left > right ? right : left;
}

/* Copies may keep their variables in different slots, and each has its own lambda. */
static bool alike(const mt_scope *scope, uint32_t left, uint32_t right) {
    const mt_instruction *a = &scope->instructions[left], *b = &scope->instructions[right];
    if (a->op != b->op || scope->origins[left].line != scope->origins[right].line)
        return false;
    return mt_target_count(a) || a->op == OP_INVOKEDYNAMIC || (a->value == b->value && a->constant == b->constant);
}

/* How many instructions from these two on are alike, up to `most`. */
static uint32_t alike_run(const mt_scope *scope, uint32_t left, uint32_t right, uint32_t most) {
    uint32_t length = 0, count = scope->code->count;
    while (length < most && left + length < count && right + length < count &&
           alike(scope, left + length, right + length))
        length++;
    return length;
}

static void unite_runs(mt_scope *scope, uint32_t left, uint32_t right, uint32_t length) {
    for (uint32_t i = 0; i < length; i++)
        unite(scope, left + i, right + i);
}

/* The handler stores the exception, runs the block, and throws the exception again unless the block never ends. */
static uint32_t end_of_finally(const mt_scope *scope, uint32_t handler) {
    const mt_instruction *code = scope->instructions;
    uint32_t at = handler + 1, furthest = at;
    for (; at + 1 < scope->code->count; at++) {
        if (code[at].op == OP_ALOAD && code[at].local == code[handler].local && code[at + 1].op == OP_ATHROW)
            return at;
        for (size_t i = 0; i < mt_target_count(&code[at]); i++)
            if (mt_target(&code[at], i) > furthest)
                furthest = mt_target(&code[at], i);
        MT_EACH (inner, scope->code->handlers)
            if (inner->start == at && inner->target > furthest)
                furthest = inner->target;
        if (!mt_falls_through(code[at].op) && at >= furthest)
            break;
    }
    return at + 1;
}

enum { COVERED = 1, EXIT = 2 };

/* Marks what the handler covers, and where control leaves that. Returns the first covered instruction. */
static uint32_t mark_try(const mt_scope *scope, uint32_t handler, uint8_t *marks) {
    uint32_t first = scope->code->count;
    memset(marks, 0, scope->code->count + 1);
    MT_EACH (range, scope->code->handlers) {
        marks[range->target + 1] |= EXIT; /* an empty catch block */
        if (range->target != handler)
            continue;
        first = range->start < first ? range->start : first;
        marks[range->end] |= EXIT;
        for (uint32_t at = range->start; at < range->end; at++) {
            marks[at] |= COVERED;
            for (size_t i = 0; i < mt_target_count(&scope->instructions[at]); i++)
                marks[mt_target(&scope->instructions[at], i)] |= EXIT;
        }
    }
    return first;
}

/* A copy starts where control leaves the `try`. Lines, where there are any, also show one further on, and show that
 * a part is a copy even if the compiler shortened the rest. */
static void unite_copies(mt_scope *scope, uint32_t handler, uint8_t *marks) {
    uint32_t start = handler + 1, length = end_of_finally(scope, handler) - start, count = scope->code->count;
    bool has_lines = scope->origins[start].line != 0;
    for (uint32_t copy = mark_try(scope, handler, marks); copy < count; copy++) {
        bool opens_line = has_lines && copy > 0 && scope->origins[copy - 1].line != scope->origins[copy].line;
        if (marks[copy] & COVERED || !(marks[copy] & EXIT || opens_line) || (copy >= handler && copy < start + length))
            continue;
        uint32_t matched = alike_run(scope, start, copy, length);
        if (matched == length || has_lines)
            unite_runs(scope, start, copy, matched);
    }
}

static void unite_finally_blocks(mt_scope *scope) {
    uint32_t count = scope->code->count;
    uint8_t *marks = MT_NEW(scope->arena, uint8_t, count + 1);
    bool *done = MT_NEW(scope->arena, bool, count);
    MT_EACH (handler, scope->code->handlers) {
        if (handler->caught || done[handler->target] || scope->instructions[handler->target].op != OP_ASTORE ||
            handler->target + 1 == count)
            continue;
        done[handler->target] = true;
        unite_copies(scope, handler->target, marks);
    }
}

/* An inline function may call its lambda in several places. A variable named after the lambda spans each copy. */
static void unite_inlined_lambdas(mt_scope *scope) {
    mt_index *firsts = nullptr;
    MT_EACH (marker, scope->code->variables) {
        if (!mt_begins(marker->name->name, "$i$a$"))
            continue;
        firsts = firsts ? firsts : mt_index_new(scope->arena);
        const mt_variable *first = mt_index_get(firsts, marker->name->name);
        if (!first)
            mt_index_put(firsts, marker->name->name, marker);
        else if (first->end - first->start == marker->end - marker->start)
            unite_runs(scope, first->start, marker->start,
                       alike_run(scope, first->start, marker->start, marker->end - marker->start));
    }
}

/* ecj compiles `return a < b` to a return of true and a return of false. */
static void unite_split_returns(mt_scope *scope) {
    const mt_instruction *code = scope->instructions;
    for (uint32_t at = 1; at < scope->code->count; at++) {
        uint32_t length = code[at].op == OP_IRETURN ? 2 : 3; /* a boxed one calls valueOf */
        if (!mt_is_return(code[at].op) || at < length || at + length >= scope->code->count || !code[at].line)
            continue;
        const mt_instruction *one = &code[at + 1 - length], *other = &code[at + 1];
        if (mt_is_condition(one[-1].op) && one->op == OP_ICONST && other->op == OP_ICONST &&
            one->value + other->value == 1 && alike_run(scope, at + 2 - length, at + 2, length - 1) == length - 1)
            unite(scope, at, at + length);
    }
}

void mt_find_origins(mt_scope *scope, const mt_smap *smap) {
    scope->origins = MT_NEW(scope->arena, mt_origin, scope->code->count);
    map_lines(scope, smap);
    if (scope->code->handlers.count)
        unite_finally_blocks(scope);
    unite_inlined_lambdas(scope);
    if (mt_is_from_ecj(scope->cls) && mt_among(mt_return_type(scope->method->descriptor), "Z Ljava/lang/Boolean;"))
        unite_split_returns(scope);
    for (uint32_t at = 0; at < scope->code->count; at++)
        scope->origins[at].first_copy = scope->origins[scope->origins[at].first_copy].first_copy;
}
