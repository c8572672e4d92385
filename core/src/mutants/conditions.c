/* Rebuilds && and || from jumps. Two conditions are joined when the second starts right after the first, and the first
 * jumps to one of the second's exits. */
#include "mutants/scope.h"

static uint32_t jump_exit(const mt_scope *scope, const mt_condition *condition) {
    return mt_destination(scope, scope->instructions[condition->last].target);
}

/* Nested ifs are the same code as &&. But javac starts a line at a statement and at a call, never at an operand. */
static bool starts_statement(const mt_scope *scope, uint32_t at) {
    const mt_instruction *first = &scope->instructions[at];
    return first->line != first[-1].line && !mt_is_call(first->op) && mt_ends(scope->unit->source_file, ".java") &&
           !mt_is_from_ecj(scope->cls);
}

typedef struct {
    uint32_t first, last; /* of the jumps to an instruction; `last` is 0 if there is none */
} arrivals;

static bool are_joined(const mt_scope *scope, const arrivals *jumps, const mt_condition *left,
                       const mt_condition *right) {
    if (right->start != left->last + 1)
        return false;
    arrivals between = jumps[right->start];
    if (between.last && (between.first < left->start || between.last > left->last))
        return false;
    if (starts_statement(scope, right->start))
        return false;
    if (jump_exit(scope, left) == jump_exit(scope, right) || scope->instructions[left->last].target == right->last + 1)
        return true;
    /* `if (a || b) break;` may jump past its goto, and so does `while (a) { if (b) break;`, which has two lines. */
    return jump_exit(scope, left) == mt_destination(scope, right->last + 1) &&
           scope->instructions[right->start].line == scope->instructions[left->last].line;
}

static arrivals *find_arrivals(const mt_scope *scope) {
    arrivals *jumps = MT_NEW(scope->arena, arrivals, scope->code->count);
    for (uint32_t at = 1; at < scope->code->count; at++)
        for (size_t i = 0; i < mt_target_count(&scope->instructions[at]); i++) {
            arrivals *there = &jumps[mt_target(&scope->instructions[at], i)];
            *there = (arrivals){there->last ? there->first : at, at};
        }
    return jumps;
}

/* A whole condition jumps away when it fails, but for one that closes a loop, and for ecj's `return a || b`. */
static bool whole_jumps_if_true(const mt_scope *scope, const arrivals *jumps, const mt_condition *whole) {
    const mt_instruction *jump = &scope->instructions[whole->last], *target = &scope->instructions[jump->target];
    if (jump->target <= whole->last)
        return jumps[jump->target].last == whole->last;
    return whole->left && mt_is_from_ecj(scope->cls) && jump[1].op == OP_ICONST && jump[1].value == 0 &&
           target->op == OP_ICONST && target->value == 1 && jump[1].line == target->line;
}

void mt_find_conditions(mt_scope *scope) {
    const arrivals *jumps = find_arrivals(scope);
    MT_LIST(mt_condition *) open = {0}, all = {0};
    scope->conditions = MT_NEW(scope->arena, mt_condition *, scope->code->count);
    for (uint32_t at = 0; at < scope->code->count; at++) {
        if (!scope->steps[at].is_reached || !mt_is_condition(scope->instructions[at].op))
            continue;
        mt_condition *right = scope->conditions[at] = MT_NEW(scope->arena, mt_condition, 1);
        *right = (mt_condition){.start = scope->steps[at].start, .last = at};
        MT_PUSH(scope->arena, all, right);
        while (open.count && open.items[open.count - 1]->last >= right->start)
            open.count--; /* it is inside an operand */
        while (open.count && are_joined(scope, jumps, open.items[open.count - 1], right)) {
            mt_condition *left = open.items[--open.count], *both = MT_NEW(scope->arena, mt_condition, 1);
            *both = (mt_condition){.start = left->start, .last = at, .left = left, .right = right};
            left->parent = right->parent = both;
            MT_PUSH(scope->arena, all, right = both);
        }
        MT_PUSH(scope->arena, open, right);
    }

    for (size_t i = all.count; i-- > 0;) {
        mt_condition *each = all.items[i], *parent = each->parent;
        each->jumps_if_true = parent ? parent->jumps_if_true == (jump_exit(scope, each) == jump_exit(scope, parent))
                                     : whole_jumps_if_true(scope, jumps, each);
    }
}

const mt_condition *mt_connector_after(const mt_scope *scope, uint32_t at) {
    const mt_condition *side = scope->conditions[at];
    while (side && side->parent && side->parent->right == side)
        side = side->parent;
    return side ? side->parent : nullptr;
}

int mt_true_outcomes(const mt_scope *scope, uint32_t at) {
    int jumping = mt_jump_outcomes(scope->instructions[at].op);
    return scope->conditions[at]->jumps_if_true ? jumping : MT_ANY_OUTCOME ^ jumping;
}

bool mt_tests_boolean(const mt_scope *scope, uint32_t at) {
    int op = scope->instructions[at].op;
    if (op != OP_IFEQ && op != OP_IFNE)
        return false;
    char letter = mt_declared_letter(scope, scope->steps[at].operands[0]);
    return !letter || letter == 'Z';
}

/* A test followed by a cast is the same code, but has the cast on a line of its own. */
bool mt_binds_pattern(const mt_scope *scope, uint32_t at) {
    const mt_instruction *jump = &scope->instructions[at];
    return at > 0 && at + 3 < scope->code->count && jump[-1].op == OP_INSTANCEOF && jump->op == OP_IFEQ &&
           jump[1].op == OP_ALOAD && jump[2].op == OP_CHECKCAST && jump[3].op == OP_ASTORE &&
           mt_same(jump[2].constant->name, jump[-1].constant->name) && jump[1].line == jump->line &&
           !mt_is_kotlin(scope->cls);
}

const char *mt_relation(int outcomes) {
    static const char *const relations[] = {"false", "<", "==", "<=", ">", "!=", ">=", "true"};
    return relations[outcomes];
}
