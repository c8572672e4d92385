/* Operators that drop a statement. Its operands are still evaluated. */
#include "mutants/operators/operator.h"

static void drop_call(mt_place *place) {
    mt_write_pops(place, place->step->operand_count);
    mt_write_zero(place, mt_return_type(place->instruction->constant->descriptor));
    mt_propose(place, (mt_change){.description = mt_format(place->arena, "does not call %s", mt_called_name(place))});
}

void mt_operator_remove_void_call(mt_place *place) {
    if (!place->step->result && *place->instruction->constant->name != '<')
        drop_call(place);
}
