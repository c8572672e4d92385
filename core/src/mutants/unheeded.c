#include "mutants/unheeded.h"

#include "mutants/edit.h"
#include "mutants/skips/analysis/callers.h"

static bool spells_out(const mt_class *cls, const char *name) {
    for (uint32_t i = 1; i < cls->pool_count; i++)
        if (cls->pool[i].tag == MT_CONST_STRING && strstr(cls->pool[i].name, name))
            return true;
    return false;
}

static bool drops_its_result(const mt_call *call) {
    const mt_code *code = call->method->code;
    int next = call->at + 1 < code->count ? code->instructions[call->at + 1].op : OP_NOP;
    return next == OP_POP || next == OP_POP2;
}

bool mt_is_unheeded(const mt_project *project, mt_arena *arena, const mt_mutant *mutant) {
    const mt_edit *edit = mutant->edits->items;
    if (!mt_same(mutant->operator_name, "return-value") || mutant->edits->count > 1 ||
        !(edit->method->access & MT_ACC_PRIVATE))
        return false;
    mt_call_list calls = {0};
    MT_EACH (unit, mt_classes_of(project)->units)
        if (spells_out(unit->cls, edit->method->name) ||
            !mt_add_calls_in(&calls, arena, unit, edit->unit->cls, edit->method))
            return false;
    MT_EACH (call, calls)
        if (!drops_its_result(call))
            return false;
    return calls.count > 0;
}
