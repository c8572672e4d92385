/* Calls that only log or print. A stream counts only if it is System.out or System.err for certain. */
#include "mutants/skips/analysis/locals.h"
#include "mutants/skips/analysis/logging.h"
#include "mutants/skips/skip.h"
#include "mutants/skips/user/wish.h"

static bool prints(const mt_inquiry *in, uint32_t at) {
    return mt_calls(in, at, "java/io/PrintStream", "print println printf format append write writeBytes flush");
}

static bool is_console(mt_inquiry *in, const mt_value *stream, int *budget) {
    if (--*budget < 0)
        return false;
    if (stream->producer == MT_NOWHERE) {
        MT_EACH (source, stream->sources)
            if (!is_console(in, *source, budget))
                return false;
        return stream->sources.count > 0;
    }
    uint32_t at = stream->producer;
    const mt_web *web = mt_web_of(in, at);
    if (web) {
        MT_EACH (store, web->stores)
            if (!in->steps[*store].operand_count || !is_console(in, in->steps[*store].operands[0], budget))
                return false;
        return !web->is_parameter;
    }
    if (prints(in, at) && in->steps[at].operand_count)
        return is_console(in, in->steps[at].operands[0], budget);
    return mt_among(mt_field_read(in, at), "out err") && mt_same(in->code[at].constant->owner, "java/lang/System");
}

static bool is_sink(mt_inquiry *in, uint32_t at) {
    const mt_step *step = &in->steps[at];
    int budget = 64;
    if (mt_is_configured_output(in, at))
        return true;
    if (prints(in, at) && step->operand_count)
        return is_console(in, step->operands[0], &budget);
    const char *owner = mt_library_owner(in, at);
    if (!owner)
        return false;
    if (mt_calls(in, at, nullptr, "printStackTrace") && mt_is_throwable(in->scope->classes, owner))
        return step->operand_count == 1 || (step->operand_count == 2 && is_console(in, step->operands[1], &budget));
    return mt_calls(in, at, "java/lang/IO", "print println") || mt_calls(in, at, "java/lang/Thread", "dumpStack") ||
           mt_log_role_of(owner, in->code[at].constant) == MT_LOG_WRITE;
}

const mt_skip_rule mt_skip_output = {MT_SKIP_ARID, "output", "only writes a log line", .is_sink = is_sink};
