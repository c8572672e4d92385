/* The woven form of one method. At an instruction with two mutants, the live body has
 *
 *         compare...; on(a); on(b)
 *         ifeq notB;  pop; b's code; goto next
 *     notB: ifeq notA;     a's code; goto next
 *     notA: the instruction
 *     next: */
#include "mutants/weave/method.h"

/* From what a method gets when it has room, to what it can least do without. */
typedef enum { EVERYTHING, NO_COMPARES, ONE_BODY, SOME_SWITCHES, ENTRY_AND_TURNS, ENTRY_ONLY, NOTHING } plan;

typedef struct {
    mt_weave *weave;
    const mt_member *method;
    const mt_code *code;
    mt_switches switches;
    plan plan;
    size_t switched; /* how many of the switches are woven; the rest only count arrivals */
    uint32_t entry, first_block, block_count;
    mt_assembly assembly;
    mt_loops loops;
    uint32_t *probe_at; /* per instruction: the probe that was last passed before it */
} job;

void mt_emit_probe(mt_assembly *assembly, uint32_t probe) {
    enum { LOW_BITS = 15 };
    if (probe <= INT16_MAX || assembly->rewrite->pool_count < MT_CROWDED_POOL) {
        mt_emit(assembly, (mt_instruction){.op = OP_ICONST, .value = (int32_t)probe});
        return;
    }
    mt_emit_probe(assembly, probe >> LOW_BITS);
    mt_emit_probe(assembly, LOW_BITS);
    mt_emit(assembly, (mt_instruction){.op = OP_ISHL});
    mt_emit_probe(assembly, probe & INT16_MAX);
    mt_emit(assembly, (mt_instruction){.op = OP_IOR});
}

void mt_emit_probe_call(mt_assembly *assembly, const char *name, const char *descriptor) {
    mt_constant *method = MT_NEW(assembly->arena, mt_constant, 1);
    *method = (mt_constant){
        .tag = MT_CONST_METHOD, .owner = "org/mutastic/probe/Probe", .name = name, .descriptor = descriptor};
    method->index = mt_intern(assembly->rewrite, method);
    mt_emit(assembly, (mt_instruction){.op = OP_INVOKESTATIC, .constant = method});
}

static void emit_op(job *work, int op) {
    mt_emit(&work->assembly, (mt_instruction){.op = op});
}

static void emit_with_probe(job *work, const char *name, const char *descriptor, uint32_t probe) {
    mt_emit_probe(&work->assembly, probe);
    mt_emit_probe_call(&work->assembly, name, descriptor);
}

static bool is_initialiser(const job *work) {
    return mt_same(work->method->name, "<clinit>");
}

static bool jumps_back(const mt_instruction *instruction, uint32_t at) {
    for (size_t i = 0; i < mt_target_count(instruction); i++)
        if (mt_target(instruction, i) <= at)
            return true;
    return false;
}

/* A call may not stand where a handler covers itself, as those of `finally` and `synchronized` do, nor between a
 * handler's range and a monitorexit: the JIT would refuse the method. */
static bool allows_calls(const mt_code *code, uint32_t at) {
    MT_EACH (handler, code->handlers)
        if (handler->start <= handler->target && handler->target <= at && at < handler->end)
            return false;
    const mt_instruction *here = &code->instructions[at];
    return here->op != OP_MONITOREXIT &&
           !(here->op == OP_ALOAD && at + 1 < code->count && here[1].op == OP_MONITOREXIT);
}

static bool catches_from_ahead(const mt_code *code, uint32_t at) {
    MT_EACH (handler, code->handlers)
        if (handler->target == at && handler->start > at)
            return true;
    return false;
}

static void emit_branch(job *work, const mt_edit *edit, size_t answers_below) {
    mt_assembly *assembly = &work->assembly;
    mt_state *state = MT_NEW(assembly->arena, mt_state, 1);
    *state = *mt_state_before(assembly, edit->at);
    for (size_t i = 0; i < answers_below; i++) {
        mt_stack *answer = MT_NEW(assembly->arena, mt_stack, 1);
        *answer = (mt_stack){.type.tag = MT_TYPE_INT, .below = state->stack};
        state->stack = answer;
    }
    uint32_t off = mt_new_label(assembly);
    mt_emit(assembly, (mt_instruction){.op = OP_IFEQ, .target = off});
    for (size_t left = answers_below; left > 0; left -= left > 1 ? 2 : 1)
        emit_op(work, left > 1 ? OP_POP2 : OP_POP);
    MT_EACH (instruction, edit->code)
        mt_emit(assembly, *instruction);
    if (mt_falls_through(edit->code.items[edit->code.count - 1].op)) {
        mt_expect(assembly, mt_state_before(assembly, edit->at + 1));
        mt_emit(assembly, (mt_instruction){.op = OP_GOTO, .target = edit->at + 1});
    }
    mt_place_label(assembly, off, state);
}

/* Emits the switches from `first` on that stand at this instruction, and returns the index after them. */
static size_t emit_switches(job *work, uint32_t at, size_t first) {
    const mt_switch *switches = work->switches.items;
    size_t end = first;
    for (; end < work->switches.count && switches[end].edit->at == at; end++)
        if (work->plan == EVERYTHING && switches[end].woven->change != switches[end].woven->reach)
            mt_emit_compare(&work->assembly, switches[end].edit, switches[end].woven->change);
    for (size_t i = first; i < end; i++)
        if (i < work->switched)
            emit_with_probe(work, "on", "(I)Z", switches[i].woven->reach);
        else
            emit_with_probe(work, "pass", "(I)V", switches[i].woven->reach);
    for (size_t i = end; i-- > first;)
        if (i < work->switched)
            emit_branch(work, switches[i].edit, i - first);
    if (work->assembly.extra_stack < end - first + MT_COMPARE_STACK)
        work->assembly.extra_stack = end - first + MT_COMPARE_STACK;
    return end;
}

static void emit_end_of_init(job *work, bool has_succeeded) {
    enum { FIRST_WITH_CLASS_CONSTANTS = 49 };
    mt_rewrite *rewrite = work->assembly.rewrite;
    mt_constant *self = MT_NEW(work->assembly.arena, mt_constant, 1);
    *self = (mt_constant){.tag = MT_CONST_CLASS, .name = rewrite->cls->name};
    self->index = mt_intern(rewrite, self);
    if (has_succeeded && rewrite->cls->version >= FIRST_WITH_CLASS_CONSTANTS)
        mt_emit(&work->assembly, (mt_instruction){.op = OP_LDC, .constant = self});
    else
        emit_op(work, OP_ACONST_NULL);
    mt_emit_probe_call(&work->assembly, "endInit", "(Ljava/lang/Class;)V");
}

/* Ends the initialiser of a class that fails to initialise. */
static void emit_init_handler(job *work) {
    static const mt_stack thrown = {.type = {.tag = MT_TYPE_OBJECT, .name = "java/lang/Throwable"}};
    static const mt_state caught = {.stack = &thrown};
    uint32_t handler = mt_new_label(&work->assembly);
    mt_catch_all(&work->assembly, 0, work->code->count, handler);
    mt_place_label(&work->assembly, handler, &caught);
    emit_end_of_init(work, false);
    emit_op(work, OP_ATHROW);
}

static void emit_body(job *work, bool is_live) {
    mt_assembly *assembly = &work->assembly;
    const mt_code *code = work->code;
    bool counts_blocks = is_live && work->plan < SOME_SWITCHES, ends_init = is_initialiser(work);
    bool owes_pass = false, owes_turn = false;
    size_t next_switch = 0;
    uint32_t block = work->entry;
    mt_begin_body(assembly);
    for (uint32_t at = 0; at < code->count; at++) {
        const mt_instruction *instruction = &code->instructions[at];
        mt_mark(assembly, at);
        owes_pass |=
            counts_blocks && (assembly->flow->steps[at].is_target || (at && mt_is_condition(instruction[-1].op)));
        owes_turn |= work->plan < ENTRY_ONLY && catches_from_ahead(code, at);
        bool may_call = (owes_pass || owes_turn) && allows_calls(code, at);
        if (owes_pass && may_call)
            emit_with_probe(work, "pass", "(I)V", block = work->first_block + work->block_count++);
        work->probe_at[at] = owes_pass && !may_call ? MT_NO_PROBE : block;
        if (counts_blocks && work->plan == EVERYTHING && may_call)
            mt_emit_lap(assembly, &work->loops, at, work->entry);
        if ((owes_turn && may_call) || (work->plan < ENTRY_ONLY && jumps_back(instruction, at)))
            mt_emit_probe_call(assembly, "turn", "()V");
        if (may_call || !mt_falls_through(instruction->op))
            owes_pass = owes_turn = false;
        if (is_live)
            next_switch = emit_switches(work, at, next_switch);
        if (ends_init && instruction->op == OP_RETURN)
            emit_end_of_init(work, true);
        mt_emit_original(assembly, at);
    }
    mt_mark(assembly, code->count);
    if (ends_init)
        emit_init_handler(work);
}

static bool lies_elsewhere_too(const mt_switch *each) {
    MT_EACH (edit, *each->all)
        if (edit->method != each->edit->method)
            return true;
    return false;
}

static bool try_plan(job *work, mt_rewrite *rewrite, const mt_flow *flow) {
    enum { PROBE_STACK = 2 };
    mt_arena *scratch = mt_arena_new();
    mt_assembly *assembly = &work->assembly;
    *assembly = mt_assembly_begin(scratch, rewrite, work->method, flow);
    assembly->extra_stack = PROBE_STACK;
    work->block_count = 0;
    if (is_initialiser(work))
        emit_with_probe(work, "beginInit", "(I)V", work->weave->classes.count - 1);
    emit_with_probe(work, "enter", "(I)Z", work->entry);
    if (work->plan < ONE_BODY) {
        uint32_t live = mt_new_label(assembly);
        mt_emit(assembly, (mt_instruction){.op = OP_IFNE, .target = live});
        emit_body(work, false);
        assembly->labels.items[live] = assembly->items.count;
        /* The first instruction's own frame, if it has one, is one that the entry state fits. */
    } else {
        emit_op(work, OP_POP);
    }
    for (size_t i = 0; work->plan > SOME_SWITCHES && i < work->switches.count; i++)
        if (lies_elsewhere_too(&work->switches.items[i]))
            emit_with_probe(work, "pass", "(I)V", work->switches.items[i].woven->reach);
    emit_body(work, work->plan <= SOME_SWITCHES);
    bool fits = mt_assembly_end(assembly);
    mt_arena_free(scratch);
    return fits;
}

static void number_mutant(mt_weave *weave, const mt_switch *each) {
    bool can_compare = true;
    MT_EACH (edit, *each->all)
        can_compare = can_compare && mt_can_compare(edit);
    each->woven->switchable = true;
    each->woven->reach = weave->probe_count++;
    each->woven->change = can_compare ? weave->probe_count++ : each->woven->reach;
}

/* Tells the mutants what the method had room for. */
static void settle_mutants(job *work, mt_arena *arena) {
    uint32_t index = work->weave->methods.count;
    for (size_t i = 0; i < work->switches.count; i++) {
        const mt_switch *each = &work->switches.items[i];
        mt_woven_mutant *woven = each->woven;
        if (!woven->methods.count || woven->methods.items[woven->methods.count - 1] != index)
            MT_PUSH(arena, woven->methods, index);
        woven->switchable &= i < work->switched;
        if (work->plan == NOTHING)
            woven->reach = MT_NO_PROBE;
        else if (work->plan > SOME_SWITCHES && !lies_elsewhere_too(each))
            woven->reach = work->entry;
        if (work->plan > EVERYTHING)
            woven->change = woven->reach;
    }
}

/* Several probes may stand for one instruction, and only the first counts its call. */
static void add_effects(mt_probe_effects *probe, mt_probe_effects *instruction) {
    probe->effects |= instruction->effects;
    probe->calls += instruction->calls;
    instruction->calls = 0;
}

/* Credits each instruction's effects to a probe that is counted whenever it runs. */
static void note_effects(const job *work, mt_arena *arena, const mt_classes *classes, const mt_flow *flow) {
    mt_weave *weave = work->weave;
    while (weave->effects.count < weave->probe_count)
        MT_PUSH(arena, weave->effects, (mt_probe_effects){.site = MT_NO_PROBE});
    mt_probe_effects *probes = weave->effects.items;
    probes[work->entry].is_entry = true;
    const mt_switch *next = work->switches.items, *end = next + (work->plan == EVERYTHING ? work->switches.count : 0);
    for (uint32_t at = 0; at < work->code->count; at++) {
        uint32_t probe = work->plan == EVERYTHING ? work->probe_at[at] : work->entry;
        if (work->plan != EVERYTHING && probes[probe].effects & MT_CHANGES_STATE)
            break;

        mt_probe_effects here = mt_effects_at(classes, work->code, flow, at);
        if (next == end || next->edit->at != at) {
            /* Code that no probe can precede releases a lock, which its monitorenter has answered for. */
            if (probe != MT_NO_PROBE)
                add_effects(&probes[probe], &here);
            continue;
        }
        for (uint32_t site = next->woven->reach; next < end && next->edit->at == at; next++) {
            if (next->woven->reach == MT_NO_PROBE)
                continue;
            add_effects(&probes[next->woven->reach], &here);
            probes[next->woven->reach].site = next->all->count == 1 ? site : MT_NO_PROBE;
            MT_EACH (instruction, next->edit->code)
                next->woven->effects |= mt_effects_of(classes, instruction, nullptr);
        }
    }
}

/* The switches of mutants that still have a counter, after numbering those that are new. */
static mt_switches numbered(mt_weave *weave, mt_arena *scratch, mt_switches switches) {
    mt_switch *kept = MT_NEW(scratch, mt_switch, switches.count + 1);
    size_t count = 0;
    for (const mt_switch *each = switches.items; each < switches.items + switches.count; each++) {
        if (each->woven->reach == MT_NO_PROBE && !each->woven->methods.count)
            number_mutant(weave, each);
        if (each->woven->reach != MT_NO_PROBE)
            kept[count++] = *each;
    }
    return (mt_switches){kept, count};
}

void mt_weave_method(mt_weave *weave, mt_arena *arena, const mt_classes *classes, mt_rewrite *rewrite,
                     const mt_member *method, mt_switches switches) {
    enum { NO_JUMP_CAN_BE_FAR = 16000 };
    mt_arena *scratch = mt_arena_new();
    job work = {.weave = weave, .method = method, .code = method->code, .entry = weave->probe_count++};
    work.switches = numbered(weave, scratch, switches);
    work.first_block = weave->probe_count;
    work.probe_at = MT_NEW(scratch, uint32_t, work.code->count);
    work.loops = work.switches.count ? mt_find_loops(scratch, work.code) : work.loops;

    mt_flow flow;
    mt_error unused;
    bool has_flow = (work.switches.count || work.code->size > NO_JUMP_CAN_BE_FAR) &&
                    mt_flow_of(&flow, scratch, rewrite->cls, method, &unused);
    work.plan = has_flow && work.switches.count ? EVERYTHING : ENTRY_AND_TURNS;
    work.switched = has_flow ? work.switches.count : 0;
    while (work.plan < NOTHING && !try_plan(&work, rewrite, has_flow ? &flow : nullptr)) {
        if (work.plan == SOME_SWITCHES && work.switched)
            work.switched /= 2;
        else
            work.plan++;
    }
    weave->probe_count += work.block_count;
    settle_mutants(&work, arena);
    note_effects(&work, arena, classes, has_flow ? &flow : nullptr);
    MT_PUSH(arena, weave->methods,
            (mt_woven_method){weave->classes.count - 1, mt_to_utf8(arena, method->name), work.entry, work.first_block,
                              work.block_count, mt_static_owners(arena, classes, rewrite->cls, work.code),
                              mt_static_fields(arena, classes, work.code),
                              mt_may_register(classes, rewrite->cls, work.code), mt_reads_settings(work.code),
                              work.plan == NOTHING});
    mt_arena_free(scratch);
}
