#include "classfile/flow.h"

enum { MOST_CELLS = 16 << 20 };

typedef struct {
    mt_arena *arena;
    const mt_class *cls;
    const mt_code *code;
    mt_flow *flow;
    char *waiting; /* per instruction: reached, and not yet stepped */
    uint32_t first_waiting;
    uint32_t *entered_from; /* per instruction: the earliest start of a jump to it */
    size_t cells;
    const char *fault;
    uint32_t at;
    mt_state state;
} walker;

static mt_type object(const char *name) {
    return (mt_type){.tag = MT_TYPE_OBJECT, .name = name};
}

static mt_value *new_value(walker *walk, uint32_t producer, uint32_t start) {
    mt_value *value = MT_NEW(walk->arena, mt_value, 1);
    value->producer = producer;
    value->start = start;
    return value;
}

static const mt_stack *stacked(walker *walk, const mt_stack *below, mt_type type, mt_value *value) {
    mt_stack *top = MT_NEW(walk->arena, mt_stack, 1);
    *top = (mt_stack){type, value, below};
    return top;
}

/* A copy whose nodes, which lie side by side from the top down, may be changed. */
static mt_stack *copy_stack(walker *walk, const mt_stack *stack, size_t *depth) {
    *depth = 0;
    for (const mt_stack *node = stack; node; node = node->below)
        ++*depth;
    walk->cells += 2 * *depth;
    mt_stack *copy = stack ? MT_NEW(walk->arena, mt_stack, *depth) : nullptr;
    for (mt_stack *node = copy; stack; stack = stack->below, node++)
        *node = (mt_stack){stack->type, stack->value, stack->below ? node + 1 : nullptr};
    return copy;
}

static mt_type *copy_locals(walker *walk, uint32_t at_least) {
    mt_state *state = &walk->state;
    uint32_t count = at_least > state->local_count ? at_least : state->local_count;
    mt_type *locals = MT_NEW(walk->arena, mt_type, count);
    walk->cells += count;
    state->locals = memcpy(locals, state->locals, state->local_count * sizeof *locals);
    state->local_count = count;
    return locals;
}

static void add_source(walker *walk, mt_value *joined, mt_value *source, uint32_t at) {
    MT_PUSH(walk->arena, joined->sources, source);
    source->joined = joined;
    if (source->start < joined->start)
        joined->start = source->start;
    /* The conditions that choose between the sources are part of the expression. */
    for (; at > joined->start + 1; walk->cells++)
        if (walk->entered_from[--at] < joined->start)
            joined->start = walk->entered_from[at];
}

static void arrive(walker *walk, uint32_t at, mt_state state) {
    mt_step *step = &walk->flow->steps[at];
    const mt_state *frame = walk->code->is_framed ? walk->code->frames[at] : nullptr;
    if (step->is_reached && !walk->waiting[at])
        return;
    if (!step->is_reached) {
        step->is_reached = true;
        step->before = frame ? *frame : state;
        walk->waiting[at] = true;
        if (at < walk->first_waiting)
            walk->first_waiting = at;
        if (!frame)
            return;
    }
    size_t depth, i = 0;
    mt_stack *merged = copy_stack(walk, step->before.stack, &depth);
    const mt_stack *brought = state.stack;
    for (; i < depth && brought; i++, brought = brought->below) {
        mt_value *held = merged[i].value;
        if (!held || held == brought->value) {
            merged[i].value = brought->value;
            continue;
        }
        merged[i].value = new_value(walk, MT_NOWHERE, at);
        add_source(walk, merged[i].value, held, at);
        add_source(walk, merged[i].value, brought->value, at);
    }
    if (i < depth || brought)
        walk->fault = "paths meet with stacks of different depths";
    step->before.stack = merged;
}

static void take(walker *walk, uint32_t count) {
    mt_step *step = &walk->flow->steps[walk->at];
    step->operands = count ? MT_NEW(walk->arena, mt_value *, count) : nullptr;
    for (step->operand_count = count; count > 0; walk->state.stack = walk->state.stack->below) {
        if (!walk->state.stack) {
            walk->fault = "an instruction takes more than the stack holds";
            return;
        }
        mt_value *value = step->operands[--count] = walk->state.stack->value;
        MT_PUSH(walk->arena, value->consumers, walk->at);
        if (value->start < step->start)
            step->start = value->start;
    }
}

static void give(walker *walk, mt_type type) {
    mt_step *step = &walk->flow->steps[walk->at];
    step->result = new_value(walk, walk->at, step->start);
    walk->state.stack = stacked(walk, walk->state.stack, type, step->result);
}

/* Moves the values in the top `slots` slots to `taken`, top first, and returns their number. */
static int lift(walker *walk, int slots, const mt_stack **taken) {
    int count = 0;
    for (; slots > 0 && walk->state.stack; walk->state.stack = walk->state.stack->below) {
        taken[count++] = walk->state.stack;
        slots -= 1 + mt_is_wide(walk->state.stack->type);
    }
    if (slots)
        walk->fault = "an instruction takes more than the stack holds, or half a value";
    return count;
}

static void put_back(walker *walk, const mt_stack **taken, int count) {
    while (count-- > 0)
        walk->state.stack = stacked(walk, walk->state.stack, taken[count]->type, taken[count]->value);
}

static void shuffle(walker *walk, int op) {
    const mt_stack *top[2], *under[2];
    int top_count = lift(walk, op == OP_SWAP ? 1 : 1 + (op - OP_DUP) / 3, top);
    int under_count = lift(walk, op == OP_SWAP ? 1 : (op - OP_DUP) % 3, under);
    put_back(walk, top, top_count);
    put_back(walk, under, under_count);
    put_back(walk, top, op == OP_SWAP ? 0 : top_count);
}

/* The declared type of the variable that an astore reassigns, else `stored`. Mocking agents refuse a frame in which a
 * parameter has another type, and a dropped assignment needs a type that fits the old value too. */
static mt_type type_after_astore(walker *walk, uint32_t slot, mt_type stored) {
    const mt_code *code = walk->code;
    if (!walk->flow->keeps_declared_types || (stored.tag != MT_TYPE_OBJECT && stored.tag != MT_TYPE_NULL))
        return stored;
    if (!code->variables.count && mt_local(&code->entry, slot).tag == MT_TYPE_OBJECT)
        return code->entry.locals[slot];
    const mt_variable *variable = mt_find_variable(code, slot, walk->at);
    mt_type declared = variable ? mt_type_of(walk->arena, variable->descriptor->name) : stored;
    return declared.tag == MT_TYPE_OBJECT ? declared : stored;
}

static void store(walker *walk, uint32_t slot, mt_type type) {
    if (mt_same_type(mt_local(&walk->state, slot), type))
        return;
    mt_type *locals = copy_locals(walk, slot + 1 + mt_is_wide(type));
    if (slot > 0 && mt_is_wide(locals[slot - 1]))
        locals[slot - 1] = (mt_type){0};
    locals[slot + mt_is_wide(type)] = (mt_type){0};
    locals[slot] = type;
}

/* A constructor has run: every copy of the new object now has its class. */
static void initialise(walker *walk, mt_type fresh, const char *owner) {
    mt_type made = object(fresh.tag == MT_TYPE_NEW_THIS ? walk->cls->name : owner);
    size_t depth;
    mt_stack *stack = copy_stack(walk, walk->state.stack, &depth);
    walk->state.stack = stack;
    for (size_t i = 0; i < depth; i++)
        if (mt_same_type(stack[i].type, fresh))
            stack[i].type = made;
    mt_type *locals = nullptr;
    for (uint32_t slot = 0; slot < walk->state.local_count; slot++)
        if (mt_same_type(walk->state.locals[slot], fresh)) {
            locals = locals ? locals : copy_locals(walk, 0);
            locals[slot] = made;
        }
}

static void call(walker *walk, const mt_instruction *instruction) {
    const mt_constant *method = instruction->constant;
    uint32_t count = mt_parameter_count(method->descriptor);
    const mt_stack *receiver = walk->state.stack;
    for (uint32_t i = 0; i < count && receiver; i++)
        receiver = receiver->below;
    take(walk, count + (instruction->op != OP_INVOKESTATIC && instruction->op != OP_INVOKEDYNAMIC));
    if (receiver && instruction->op == OP_INVOKESPECIAL && mt_same(method->name, "<init>"))
        initialise(walk, receiver->type, method->owner);
    const char *returned = mt_return_type(method->descriptor);
    if (*returned != 'V')
        give(walk, mt_type_of(walk->arena, returned));
}

static mt_type type_of_constant(walker *walk, const mt_constant *constant) {
    static const char *const descriptors[] = {
        [MT_CONST_INTEGER] = "I",
        [MT_CONST_FLOAT] = "F",
        [MT_CONST_LONG] = "J",
        [MT_CONST_DOUBLE] = "D",
        [MT_CONST_CLASS] = "Ljava/lang/Class;",
        [MT_CONST_STRING] = "Ljava/lang/String;",
        [MT_CONST_HANDLE] = "Ljava/lang/invoke/MethodHandle;",
        [MT_CONST_METHOD_TYPE] = "Ljava/lang/invoke/MethodType;",
    };
    return mt_type_of(walk->arena,
                      constant->tag == MT_CONST_DYNAMIC ? constant->descriptor : descriptors[constant->tag]);
}

/* The reference that an instruction of fixed effect pushes. `stack` is the one before it. */
static mt_type reference_result(walker *walk, const mt_instruction *instruction, const mt_stack *stack) {
    static const char *const primitive_arrays[] = {[4] = "[Z", "[C", "[F", "[D", "[B", "[S", "[I", "[J"};
    switch (instruction->op) {
    case OP_ALOAD: {
        mt_type held = mt_local(&walk->state, instruction->local);
        return held.tag >= MT_TYPE_NULL ? held : object("java/lang/Object");
    }
    case OP_AALOAD: {
        const char *array = stack && stack->below ? stack->below->type.name : nullptr;
        return array && *array == '[' ? mt_type_of(walk->arena, array + 1) : (mt_type){.tag = MT_TYPE_NULL};
    }
    case OP_NEW:
        return (mt_type){.tag = MT_TYPE_NEW, .made_at = walk->at};
    case OP_NEWARRAY:
        return object(primitive_arrays[instruction->value]);
    case OP_ANEWARRAY: {
        const char *element = instruction->constant->name;
        return object(*element == '[' ? mt_format(walk->arena, "[%s", element)
                                      : mt_format(walk->arena, "[L%s;", element));
    }
    case OP_CHECKCAST:
        return object(instruction->constant->name);
    default:
        return (mt_type){.tag = MT_TYPE_NULL};
    }
}

static void execute(walker *walk, const mt_instruction *instruction) {
    const mt_stack *stack = walk->state.stack;
    const mt_opcode *opcode = &mt_opcodes[instruction->op];
    int op = instruction->op;
    if (*opcode->effect) {
        const char *result = strchr(opcode->effect, '>') + 1;
        take(walk, result - 1 - opcode->effect);
        if (*result)
            give(walk, *result == 'A' ? reference_result(walk, instruction, stack) : mt_type_of(walk->arena, result));
        if (mt_is_store(op) && stack)
            store(walk, instruction->local, type_after_astore(walk, instruction->local, stack->type));
    } else if (opcode->operand == MT_OPERAND_CALL) {
        call(walk, instruction);
    } else if (opcode->operand == MT_OPERAND_FIELD) {
        bool writes = op == OP_PUTSTATIC || op == OP_PUTFIELD;
        take(walk, (op >= OP_GETFIELD) + writes);
        if (!writes)
            give(walk, mt_type_of(walk->arena, instruction->constant->descriptor));
    } else if (op == OP_LDC) {
        give(walk, type_of_constant(walk, instruction->constant));
    } else if (op == OP_MULTIANEWARRAY) {
        take(walk, instruction->value);
        give(walk, object(instruction->constant->name));
    } else if (op == OP_POP || op == OP_POP2) {
        take(walk, op == OP_POP2 && stack && !mt_is_wide(stack->type) ? 2 : 1);
    } else {
        shuffle(walk, op);
    }
}

static void step_over(walker *walk, uint32_t at) {
    const mt_instruction *instruction = &walk->code->instructions[at];
    mt_step *step = &walk->flow->steps[at];
    walk->waiting[at] = false;
    walk->first_waiting = walk->at = step->start = at;
    walk->state = step->before;
    execute(walk, instruction);

    mt_state at_target = walk->state;
    if (instruction->op == OP_JSR)
        at_target.stack = stacked(walk, at_target.stack, object("java/lang/Object"), new_value(walk, at, at));
    for (size_t i = 0; i < mt_target_count(instruction) && !walk->fault && walk->cells <= MOST_CELLS; i++) {
        uint32_t target = mt_target(instruction, i);
        walk->flow->steps[target].is_target = true;
        if (step->start < walk->entered_from[target])
            walk->entered_from[target] = step->start;
        arrive(walk, target, at_target);
    }
    if (!mt_falls_through(instruction->op) || walk->fault)
        return;
    if (at + 1 == walk->code->count)
        walk->fault = "it runs past its last instruction";
    else
        arrive(walk, at + 1, walk->state);
}

static bool is_declared_as(mt_type type, const char *descriptor) {
    if (type.tag != MT_TYPE_OBJECT)
        return type.tag != MT_TYPE_NULL;
    size_t length = strlen(type.name);
    return *descriptor == 'L' ? strncmp(descriptor + 1, type.name, length) == 0 && descriptor[length + 1] == ';'
                              : mt_same(descriptor, type.name);
}

/* Generators and compilers that compute frames from the code give a variable the type of its values, and later code may
 * rely on it. A class that names no source must show by a frame that it is not of that kind. */
static bool keeps_declared_types(const mt_class *cls, const mt_code *code) {
    bool is_java = cls->source_file && mt_ends(cls->source_file, ".java");
    if (!is_java && (cls->source_file || mt_is_kotlin(cls)))
        return false;
    for (uint32_t at = 0; at < code->count; at++) {
        const mt_state *frame = code->frames[at];
        is_java |= frame != nullptr;
        for (uint32_t slot = 0; frame && slot < code->entry.local_count; slot++)
            if (code->entry.locals[slot].tag != MT_TYPE_NEW_THIS &&
                !mt_same_type(code->entry.locals[slot], mt_local(frame, slot)))
                return false;
    }
    MT_EACH (variable, code->variables)
        for (uint32_t at = variable->start; at < variable->end; at++)
            if (code->frames[at] &&
                !is_declared_as(mt_local(code->frames[at], variable->slot), variable->descriptor->name))
                return false;
    return is_java;
}

bool mt_flow_of(mt_flow *out, mt_arena *arena, const mt_class *cls, const mt_member *method, mt_error *err) {
    const mt_code *code = method->code;
    *out = (mt_flow){MT_NEW(arena, mt_step, code->count), keeps_declared_types(cls, code)};
    walker walk = {.arena = arena, .cls = cls, .code = code, .flow = out};
    walk.waiting = MT_NEW(arena, char, code->count);
    walk.entered_from = memset(MT_NEW(arena, uint32_t, code->count), 0xFF, code->count * sizeof(uint32_t));

    arrive(&walk, 0, code->entry);
    MT_EACH (handler, code->handlers) {
        mt_state caught = code->entry;
        caught.stack =
            stacked(&walk, nullptr, object("java/lang/Throwable"), new_value(&walk, MT_NOWHERE, handler->target));
        if (!out->steps[handler->target].is_target)
            arrive(&walk, handler->target, caught);
        out->steps[handler->target].is_target = true;
    }
    for (const char *next; !walk.fault && walk.cells <= MOST_CELLS &&
                           (next = memchr(walk.waiting + walk.first_waiting, true, code->count - walk.first_waiting));)
        step_over(&walk, next - walk.waiting);

    if (walk.cells > MOST_CELLS)
        return mt_fail(err, MT_UNSUPPORTED,
                       "%s: method %s needs more than %d stack and local cells. Leave the class out with --exclude.",
                       cls->path, mt_to_utf8(arena, method->name), MOST_CELLS);
    return !walk.fault ||
           mt_fail(err, MT_BAD_INPUT,
                   "%s is not a valid class file: in method %s, %s. Rebuild it, or leave it out with --exclude.",
                   cls->path, mt_to_utf8(arena, method->name), walk.fault);
}

mt_state mt_state_without_operands(const mt_step *step) {
    mt_state state = step->before;
    for (uint32_t i = 0; i < step->operand_count; i++)
        state.stack = state.stack->below;
    return state;
}

static bool type_fits(mt_type from, mt_type to) {
    return to.tag == MT_TYPE_TOP || mt_same_type(from, to) ||
           (to.tag == MT_TYPE_OBJECT &&
            (from.tag == MT_TYPE_NULL || (from.tag == MT_TYPE_OBJECT && mt_same(to.name, "java/lang/Object"))));
}

bool mt_state_fits(const mt_state *from, const mt_state *to) {
    for (uint32_t slot = 0; slot < to->local_count; slot++)
        if (!type_fits(mt_local(from, slot), to->locals[slot]))
            return false;
    const mt_stack *left = from->stack, *right = to->stack;
    for (; left && right && type_fits(left->type, right->type); right = right->below)
        left = left->below;
    return !left && !right;
}
