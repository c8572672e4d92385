/* classfile.h: one parsed class file (JVMS chapter 4). Lengths, pool indexes, descriptors and jump targets are checked
 * on the way in, so later stages read without checking again. A class never changes once read. Its names are as in
 * the file: "shop/Cart", in modified UTF-8 (names.h). Places in code are indexes of instructions, not byte offsets. */
#ifndef MT_CLASSFILE_H
#define MT_CLASSFILE_H
#include "base/error.h"
#include "classfile/names.h"
#include "classfile/opcodes.h"

enum { MT_NEWEST_JAVA = 25, MT_LARGEST_CLASS = 64 << 20 };

enum {
    MT_ACC_PUBLIC = 0x1,
    MT_ACC_PRIVATE = 0x2,
    MT_ACC_PROTECTED = 0x4,
    MT_ACC_STATIC = 0x8,
    MT_ACC_FINAL = 0x10,
    MT_ACC_BRIDGE = 0x40,
    MT_ACC_VARARGS = 0x80,
    MT_ACC_INTERFACE = 0x200,
    MT_ACC_ABSTRACT = 0x400,
    MT_ACC_SYNTHETIC = 0x1000,
    MT_ACC_ENUM = 0x4000,
    MT_ACC_MODULE = 0x8000,
};

typedef enum {
    MT_CONST_UTF8 = 1,
    MT_CONST_INTEGER = 3,
    MT_CONST_FLOAT,
    MT_CONST_LONG,
    MT_CONST_DOUBLE,
    MT_CONST_CLASS,
    MT_CONST_STRING,
    MT_CONST_FIELD,
    MT_CONST_METHOD,
    MT_CONST_INTERFACE_METHOD,
    MT_CONST_NAME_AND_TYPE,
    MT_CONST_HANDLE = 15,
    MT_CONST_METHOD_TYPE,
    MT_CONST_DYNAMIC,
    MT_CONST_CALL_SITE,
    MT_CONST_MODULE,
    MT_CONST_PACKAGE,
} mt_constant_tag;

/* An entry of the constant pool, with its references followed. */
typedef struct {
    uint8_t tag;
    uint16_t index;         /* in the pool; 0 for one that an edit brings */
    uint16_t bootstrap;     /* a call site or dynamic constant: index into the class's bootstraps */
    const char *name;       /* of a class, member, handle's member or call site; the text of a string */
    const char *owner;      /* of a member or handle */
    const char *descriptor; /* of a member, handle, call site or dynamic constant */
    int64_t number;         /* an int or long; the bits of a float or double */
} mt_constant;

typedef struct {
    int32_t key;
    uint32_t target;
} mt_case;
typedef MT_LIST(mt_case) mt_cases;

typedef struct {
    uint8_t op;
    uint16_t line;  /* as in the line table; 0 if it has none */
    uint16_t local; /* a load, store, iinc or ret */
    union {
        int32_t value;   /* ICONST; iinc's step; newarray's element type; multianewarray's dimensions */
        uint32_t target; /* a jump; a switch's default */
    };
    union {
        const mt_constant *constant; /* LDC, and whatever names a class or member */
        const mt_cases *cases;       /* a switch, by rising key */
    };
} mt_instruction;

/* The verifier's types, numbered as in a StackMapTable. */
typedef enum {
    MT_TYPE_TOP,
    MT_TYPE_INT,
    MT_TYPE_FLOAT,
    MT_TYPE_DOUBLE,
    MT_TYPE_LONG,
    MT_TYPE_NULL,
    MT_TYPE_NEW_THIS,
    MT_TYPE_OBJECT,
    MT_TYPE_NEW,
} mt_type_tag;

typedef struct {
    mt_type_tag tag;
    uint32_t made_at; /* MT_TYPE_NEW: the `new` instruction */
    const char *name; /* MT_TYPE_OBJECT: "java/lang/String" or "[I" */
} mt_type;

/* The operand stack from its top, one node per value. nullptr is the empty stack. */
typedef struct mt_stack {
    mt_type type;
    struct mt_value *value; /* flow.h; nullptr in a frame of the class file */
    const struct mt_stack *below;
} mt_stack;

typedef struct {
    const mt_type *locals; /* per slot; a long or double is followed by MT_TYPE_TOP */
    uint32_t local_count;
    const mt_stack *stack;
} mt_state;

typedef struct {
    uint32_t start, end, target; /* `end` is the first instruction that is not covered */
    const mt_constant *caught;   /* nullptr: anything, as for `finally` */
} mt_handler;

typedef struct {
    uint32_t start, end;
    uint16_t slot;
    const mt_constant *name, *descriptor; /* their text is in `name` */
} mt_variable;
typedef MT_LIST(mt_variable) mt_variables;

typedef struct {
    mt_bytes attribute; /* the whole Code attribute, within the class's bytes */
    uint32_t size;      /* of the instructions, in bytes */
    uint16_t max_stack, max_locals;
    mt_instruction *instructions;
    uint32_t count;
    MT_LIST(mt_handler) handlers;
    mt_variables variables, generic_variables; /* LocalVariableTable and LocalVariableTypeTable */
    mt_state entry;
    const mt_state **frames; /* per instruction: the frame that the class file declares there, or nullptr */
    bool is_framed;          /* false in old code, whose types the JVM infers */
} mt_code;

typedef struct {
    const char *name;
    mt_bytes bytes;
} mt_attribute;
typedef MT_LIST(mt_attribute) mt_attributes;

/* A field or method. */
typedef struct {
    uint16_t access;
    const char *name, *descriptor;
    mt_attributes attributes;
    mt_strings annotations; /* "lombok/Generated", of class or runtime retention */
    const mt_code *code;    /* nullptr for a field and an abstract or native method */
} mt_member;
typedef MT_LIST(mt_member) mt_members;

typedef struct {
    const mt_constant *method; /* a handle */
    MT_LIST(const mt_constant *) arguments;
} mt_bootstrap;

typedef struct {
    const char *path; /* for messages */
    mt_bytes bytes;
    uint16_t version; /* 52 is Java 8 */
    mt_constant *pool;
    uint32_t pool_count;
    size_t pool_end; /* offset of the first byte after the pool */
    uint16_t access;
    const char *name;
    const char *super_name; /* nullptr for Object and module-info */
    mt_strings interfaces;
    mt_members fields, methods;
    mt_attributes attributes;
    mt_strings annotations;
    MT_LIST(mt_bootstrap) bootstraps;
    const char *source_file;         /* "Cart.java", or nullptr */
    const char *module_name;         /* of a module-info */
    const char *outer_name;          /* the class that it is written in, or nullptr */
    const mt_constant *outer_method; /* name and descriptor of the method that it is written in, or nullptr */
} mt_class;

/* The class lives in the arena, and points into `bytes` and `path`. */
bool mt_class_read(const mt_class **out, mt_arena *arena, mt_bytes bytes, const char *path, mt_error *err);

/* Each gives nullptr if there is none. A nullptr descriptor matches any. */
const mt_attribute *mt_find_attribute(mt_attributes attributes, const char *name);
const mt_member *mt_find_member(mt_members members, const char *name, const char *descriptor);
/* The variable that is in scope in this slot at this instruction. */
const mt_variable *mt_find_variable(const mt_code *code, uint32_t slot, uint32_t at);

/* Whether one of the annotations has this simple name, in any package or class. */
bool mt_has_annotation(mt_strings annotations, const char *simple_name);
bool mt_is_kotlin(const mt_class *cls);
/* Whether it looks like the Eclipse compiler's work. */
bool mt_is_from_ecj(const mt_class *cls);

/* Whether the instruction pushes an int or long constant, and which. */
bool mt_pushes_integer(const mt_instruction *instruction, int64_t *value);
/* The text of the string constant that the instruction pushes, or nullptr. */
const char *mt_pushed_string(const mt_instruction *instruction);

/* Every place that an instruction may jump to: for (i = 0; i < mt_target_count(x); i++) mt_target(x, i). */
static inline size_t mt_target_count(const mt_instruction *instruction) {
    return mt_is_switch(instruction->op) ? instruction->cases->count + 1 : mt_is_jump(instruction->op);
}
static inline uint32_t mt_target(const mt_instruction *instruction, size_t i) {
    return i ? instruction->cases->items[i - 1].target : instruction->target;
}

/* The verifier's type for the field type that `descriptor` starts with. */
mt_type mt_type_of(mt_arena *arena, const char *descriptor);
bool mt_same_type(mt_type left, mt_type right);
static inline bool mt_is_wide(mt_type type) {
    return type.tag == MT_TYPE_LONG || type.tag == MT_TYPE_DOUBLE;
}
/* The load, store or return for this type, given the one for ints. */
int mt_typed_op(int int_op, mt_type type);
static inline mt_instruction mt_local_instruction(int int_op, mt_type type, uint32_t slot) {
    return (mt_instruction){.op = mt_typed_op(int_op, type), .local = slot};
}
static inline mt_type mt_local(const mt_state *state, uint32_t slot) {
    return slot < state->local_count ? state->locals[slot] : (mt_type){0};
}
#endif
