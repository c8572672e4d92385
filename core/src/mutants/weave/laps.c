/* At the head of a loop, a live body can show the probe its locals:
 *
 *     if (Probe.watchesLaps()) { Probe.note(local)...; Probe.lap(method, loop); } */
#include "mutants/weave/method.h"

/* `n++`, `n += 2` and the like on a long, where there is no iinc. */
static bool is_read_to_count(const mt_code *code, uint32_t at) {
    const mt_instruction *load = &code->instructions[at];
    int64_t step;
    return at + 3 < code->count && mt_pushes_integer(load + 1, &step) &&
           (load[2].op == OP_LADD || load[2].op == OP_LSUB) && load[3].op == OP_LSTORE && load[3].local == load->local;
}

mt_loops mt_find_loops(mt_arena *arena, const mt_code *code) {
    mt_loops loops = {MT_NEW(arena, bool, code->count), MT_NEW(arena, bool, code->max_locals)};
    uint32_t first = code->count, end = 0;
    for (uint32_t at = 0; at < code->count; at++) {
        for (size_t i = 0; i < mt_target_count(&code->instructions[at]); i++) {
            uint32_t target = mt_target(&code->instructions[at], i);
            loops.is_head[target] |= target <= at;
            first = target <= at && target < first ? target : first;
            end = target <= at ? at + 1 : end;
        }
    }
    MT_EACH (handler, code->handlers) {
        if (handler->target < handler->end) {
            first = handler->target < first ? handler->target : first;
            end = handler->end > end ? handler->end : end;
        }
    }
    /* Only what some loop reads can steer one. A counter that is read afterwards cannot. */
    for (uint32_t at = first; at < end; at++)
        if (mt_is_load(code->instructions[at].op) && code->instructions[at].local < code->max_locals &&
            !is_read_to_count(code, at))
            loops.steers[code->instructions[at].local] = true;
    return loops;
}

void mt_emit_lap(mt_assembly *assembly, const mt_loops *loops, uint32_t at, uint32_t method) {
    const mt_state *state = loops->is_head[at] ? mt_state_before(assembly, at) : nullptr;
    /* Without frames, the types of locals hold for one path only. */
    if (!state || state->stack || !assembly->method->code->is_framed)
        return;
    for (uint32_t slot = 0; slot < state->local_count; slot++)
        if (state->locals[slot].tag == MT_TYPE_NEW || state->locals[slot].tag == MT_TYPE_NEW_THIS)
            return;
    static const char *const descriptors[] = {[MT_TYPE_INT] = "(I)V",
                                              [MT_TYPE_FLOAT] = "(F)V",
                                              [MT_TYPE_DOUBLE] = "(D)V",
                                              [MT_TYPE_LONG] = "(J)V",
                                              [MT_TYPE_OBJECT] = "(Ljava/lang/Object;)V"};
    uint32_t unwatched = mt_new_label(assembly);
    mt_emit_probe_call(assembly, "watchesLaps", "()Z");
    mt_emit(assembly, (mt_instruction){.op = OP_IFEQ, .target = unwatched});
    for (uint32_t slot = 0; slot < state->local_count && slot < assembly->method->code->max_locals; slot++) {
        mt_type type = state->locals[slot];
        if (loops->steers[slot] && descriptors[type.tag]) {
            mt_emit(assembly, mt_local_instruction(OP_ILOAD, type, slot));
            mt_emit_probe_call(assembly, "note", descriptors[type.tag]);
        }
    }
    mt_emit_probe(assembly, method);
    mt_emit_probe(assembly, at);
    mt_emit_probe_call(assembly, "lap", "(II)V");
    mt_place_label(assembly, unwatched, state);
}
