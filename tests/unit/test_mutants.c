#include "base/files.h"
#include "classfile/rewrite.h"
#include "harness.h"
#include "mutants/weave.h"

static mt_error err;
static mt_module module;
static mt_job job = {.modules = {&module, 1, 1}};

static const char *scratch(const char *name) {
    return mt_format(test_arena, "%s/%s", test_directory(), name);
}

static mt_bytes read_class(const char *directory) {
    mt_bytes bytes;
    ck_assert(mt_read_file(&bytes, test_arena, mt_format(test_arena, "%s/Samples.class", directory), 1 << 20, &err));
    return bytes;
}

/* Makes these bytes the module's only class. */
static void set_class(mt_bytes bytes) {
    module.classes.count = 0;
    MT_PUSH(test_arena, module.classes, scratch("classes"));
    ck_assert(mt_make_directories(scratch("classes"), &err));
    ck_assert(mt_write_file(scratch("classes/Samples.class"), bytes, &err));
}

static mt_bytes samples(void) {
    return read_class("build/tests/samples");
}

static void release(void *project) {
    mt_project_free(project);
}

static mt_project *load(const char *operators) {
    mt_project *project;
    if (!module.classes.count)
        set_class(samples());
    module.operators = operators;
    if (mt_project_load(&project, &job, true, &err))
        mt_arena_defer(test_arena, release, project);
    return project;
}

static size_t count(const char *operators) {
    const mt_project *project = load(operators);
    ck_assert_msg(project, "%s", err.message);
    return project->mutants.count;
}

TEST(operators_are_chosen_by_set_and_name) {
    ck_assert_uint_eq(count(nullptr), count("defaults"));
    ck_assert_uint_eq(count("-math") + count("math"), count("defaults"));
    ck_assert_uint_eq(count(" Math, negate,"), count("math") + count("negate"));
    ck_assert_uint_eq(count("all,-stronger") + count("stronger"), count("all"));
    ck_assert_uint_gt(count("stronger"), count("defaults,pit"));
}

TEST(an_unknown_operator_gets_the_nearest_name) {
    ck_assert_ptr_null(load("defaults,-boundry"));
    ck_assert_int_eq(err.status, MT_BAD_INPUT);
    ck_assert_contains(err.message, "'boundary'");
}

TEST(classes_and_methods_can_be_left_out) {
    size_t all = count("return-value");
    MT_PUSH(test_arena, module.exclude, "**#firstOf");
    ck_assert_uint_eq(count("return-value"), all - 2); /* one is in its lambda */
    ck_assert(mt_project_looked_for(load("math"), "Samples", "math"));
    ck_assert(!mt_project_looked_for(load("math"), "Samples", "negate"));
    MT_PUSH(test_arena, job.options.include, "shop.**");
    ck_assert_uint_eq(count("all"), 0);
    ck_assert(!mt_project_looked_for(load("math"), "Samples", "math"));
}

TEST(only_keeps_the_named_mutants) {
    const mt_mutant *third = &load("math")->mutants.items[2];
    MT_PUSH(test_arena, job.options.only, third->id);
    ck_assert_uint_eq(count("all"), 1);
    ck_assert_uint_eq(load("all")->mutants.items[0].line, third->line);
}

TEST(a_site_gives_its_token_and_its_rank_on_the_line) {
    mt_strings found = {0};
    const mt_project *project = load("math,logical-connector");
    MT_EACH (mutant, project->mutants) {
        const mt_site *site = &mutant->site;
        if (mt_among(mutant->method, "floors grouped"))
            MT_PUSH(
                test_arena, found,
                mt_format(test_arena, "%s to %s %u/%u", site->original, site->replacement, site->ordinal, site->count));
    }
    ck_assert_str_eq(mt_join(test_arena, found, ", "),
                     "|| to && 0/4, && to || 1/4, || to && 2/4, * to / 0/2, + to - 1/2");
}

TEST(a_missing_or_misplaced_entry_is_named) {
    set_class(samples());
    module.classes.items[0] = scratch("absent");
    ck_assert_ptr_null(load(nullptr));
    ck_assert_contains(err.message, scratch("absent"));
    module.classes.items[0] = test_directory();
    ck_assert_ptr_null(load(nullptr));
    ck_assert_contains(err.message, "is not the root of its classes");
}

TEST(a_damaged_class_stops_the_run_unless_it_is_excluded) {
    set_class((mt_bytes){samples().data, 100});
    ck_assert_ptr_null(load(nullptr));
    ck_assert_contains(err.message, "classes/Samples.class is not a valid class file");
    MT_PUSH(test_arena, job.options.exclude, "Samples");
    ck_assert_uint_eq(count(nullptr), 0);
}

TEST(an_entry_is_read_once) {
    size_t once = count(nullptr);
    mt_suite suite = {.test_classes = module.classes};
    MT_PUSH(test_arena, module.classes, module.classes.items[0]);
    MT_PUSH(test_arena, job.suites, suite);
    const mt_project *project = load(nullptr);
    ck_assert_uint_eq(project->mutants.count, once);
    ck_assert_uint_eq(project->entries.count, 1);
    ck_assert(!project->entries.items[0].is_tests);
    ck_assert_str_eq(project->entries.items[0].class_names.items[0], "Samples");
}

TEST(only_mutants_to_judge_are_woven) {
    mt_project *project = load("math");
    mt_weave weave;
    project->mutants.items[0].to_judge = false;
    project->mutants.items[1].to_judge = true;
    ck_assert(mt_weave_project(&weave, test_arena, project, scratch("woven"), &err));
    ck_assert_uint_eq(weave.mutants[0].reach, MT_NO_PROBE);
    ck_assert_uint_lt(weave.mutants[1].reach, weave.probe_count);
    ck_assert_str_eq(weave.methods.items[weave.mutants[1].methods.items[0]].name, project->mutants.items[1].method);
}

TEST(a_plain_copy_differs_only_by_its_mutant) {
    const mt_project *project = load("math");
    mt_strings paths;
    mt_bytes original = samples();
    ck_assert(mt_write_plain(&paths, test_arena, project, project->mutants.items, scratch("plain"), &err));
    const mt_class *before, *after;
    ck_assert(mt_class_read(&before, test_arena, original, "before", &err));
    ck_assert(mt_class_read(&after, test_arena, read_class(paths.items[0]), "after", &err));
    size_t changed = 0;
    for (size_t i = 0; i < before->methods.count; i++) {
        const mt_code *old = before->methods.items[i].code, *edited = after->methods.items[i].code;
        ck_assert_uint_eq(old->count, edited->count);
        for (uint32_t at = 0; at < old->count; at++)
            changed += old->instructions[at].op != edited->instructions[at].op ||
                       old->instructions[at].line != edited->instructions[at].line;
    }
    ck_assert_uint_eq(changed, 1);

    ck_assert(mt_write_plain(&paths, test_arena, project, nullptr, scratch("plain"), &err));
    ck_assert_mem_eq(read_class(paths.items[0]).data, original.data, original.size);
}

/* Samples, with its constant pool filled up to this many free entries. */
static mt_bytes crowded(uint32_t room) {
    const mt_class *cls;
    ck_assert(mt_class_read(&cls, test_arena, samples(), "Samples.class", &err));
    mt_rewrite rewrite = mt_rewrite_begin(test_arena, cls);
    for (int64_t number = 0; rewrite.pool_count + room < UINT16_MAX; number++)
        mt_intern(&rewrite, &(mt_constant){.tag = MT_CONST_FLOAT, .number = number});
    return mt_rewrite_end(&rewrite);
}

static const uint32_t rooms[] = {0, 10, 25};
TEST_EACH(a_class_with_a_full_pool_is_left_to_the_plain_form, rooms) {
    set_class(crowded(rooms[_i]));
    const mt_project *project = load("math");
    const mt_class *woven;
    mt_weave weave;
    mt_strings paths;
    ck_assert(mt_weave_project(&weave, test_arena, project, scratch("woven"), &err));
    ck_assert_msg(mt_class_read(&woven, test_arena, read_class(weave.paths.items[0]), "woven", &err), "%s",
                  err.message);
    ck_assert_int_eq(weave.mutants[0].reach == MT_NO_PROBE, rooms[_i] == 0);
    if (!weave.mutants[0].switchable)
        ck_assert_msg(mt_write_plain(&paths, test_arena, project, project->mutants.items, scratch("plain"), &err), "%s",
                      err.message);
}

/* Whatever is read can be woven, and what is woven can be read. */
TEST_LOOP(a_corrupted_class_is_refused_or_woven, 8) {
    mt_bytes whole = samples();
    uint32_t random = 12345 + _i, accepted = 0;
    module.operators = "all";
    for (int round = 0; round < 12; round++) {
        uint8_t *bytes = (uint8_t *)mt_copy(test_arena, whole.data, whole.size);
        random = random * 1664525 + 1013904223;
        bytes[whole.size - 1 - (random >> 8) % (whole.size / 2)] ^= 1 << random % 8;
        set_class((mt_bytes){bytes, whole.size});
        mt_project *project;
        if (!mt_project_load(&project, &job, false, &err)) {
            ck_assert_contains(err.message, "Samples.class");
            continue;
        }
        mt_arena *arena = mt_arena_new();
        mt_weave weave;
        const mt_class *woven;
        ck_assert(mt_weave_project(&weave, arena, project, scratch("woven"), &err));
        ck_assert_msg(mt_class_read(&woven, arena, read_class(weave.paths.items[0]), "woven", &err), "%s", err.message);
        mt_arena_free(arena);
        mt_project_free(project);
        accepted++;
    }
    ck_assert_uint_gt(accepted, 0);
}
