#include "config/job_file.h"

#include "base/files.h"
#include "base/index.h"
#include "base/json.h"
#include "base/text.h"

#include <string.h>

enum { JOB_VERSION = 1, LARGEST_JOB = 256 << 20 };

typedef enum { ELSEWHERE, TEXT, PATH, TEXTS, PATHS, SETTINGS, VARIABLES, COUNT } field_type;

typedef struct {
    const char *key;
    field_type type;
    size_t offset;
} field;

static const field job_fields[] = {
    {"version", ELSEWHERE, 0},
    {"root", PATH, offsetof(mt_job, root)},
    {"out", PATH, offsetof(mt_job, options.out)},
    {"modules", ELSEWHERE, 0},
    {"suites", ELSEWHERE, 0},
    {0},
};

static const field module_fields[] = {
    {"name", TEXT, offsetof(mt_module, name)},
    {"directory", PATH, offsetof(mt_module, directory)},
    {"classes", PATHS, offsetof(mt_module, classes)},
    {"sources", PATHS, offsetof(mt_module, sources)},
    {"testSources", PATHS, offsetof(mt_module, test_sources)},
    {"include", TEXTS, offsetof(mt_module, include)},
    {"exclude", TEXTS, offsetof(mt_module, exclude)},
    {0},
};

static const field suite_fields[] = {
    {"name", TEXT, offsetof(mt_suite, name)},
    {"module", ELSEWHERE, 0},
    {"javaHome", PATH, offsetof(mt_suite, java_home)},
    {"workingDir", PATH, offsetof(mt_suite, working_dir)},
    {"jvmArgs", TEXTS, offsetof(mt_suite, jvm_args)},
    {"env", VARIABLES, offsetof(mt_suite, env)},
    {"classPath", PATHS, offsetof(mt_suite, class_path)},
    {"modulePath", PATHS, offsetof(mt_suite, module_path)},
    {"patchModules", ELSEWHERE, 0},
    {"testClasses", PATHS, offsetof(mt_suite, test_classes)},
    {"tests", TEXTS, offsetof(mt_suite, tests)},
    {"frameworks", TEXTS, offsetof(mt_suite, frameworks)},
    {"includeMethods", TEXTS, offsetof(mt_suite, include_methods)},
    {"excludeMethods", TEXTS, offsetof(mt_suite, exclude_methods)},
    {"includeTags", TEXTS, offsetof(mt_suite, include_tags)},
    {"excludeTags", TEXTS, offsetof(mt_suite, exclude_tags)},
    {"includeEngines", TEXTS, offsetof(mt_suite, include_engines)},
    {"excludeEngines", TEXTS, offsetof(mt_suite, exclude_engines)},
    {"configuration", SETTINGS, offsetof(mt_suite, configuration)},
    {"testngSuites", PATHS, offsetof(mt_suite, testng_suites)},
    {"forkEvery", COUNT, offsetof(mt_suite, fork_every)},
    {0},
};

typedef struct {
    mt_arena *arena;
    const char *path, *directory;
    const char *object; /* the one being read: "suites[0]" */
    mt_index *modules;  /* from a name to its index */
    mt_error *err;
} reader;

static bool must_be(reader *in, const char *key, const char *wanted) {
    return mt_fail(in->err, MT_BAD_INPUT, "%s: '%s' of %s must be %s. Correct the job file.", in->path, key, in->object,
                   wanted);
}

static const char *text_of(reader *in, const cJSON *value, bool is_path) {
    return is_path ? mt_absolute(in->arena, in->directory, value->valuestring) : value->valuestring;
}

static bool read_texts(mt_strings *out, reader *in, const cJSON *value, bool are_paths) {
    if (!cJSON_IsArray(value))
        return must_be(in, value->string, "a list of strings");
    MT_EACH_JSON (item, value) {
        if (!cJSON_IsString(item))
            return must_be(in, value->string, "a list of strings");
        MT_PUSH(in->arena, *out, text_of(in, item, are_paths));
    }
    return true;
}

static bool read_settings(mt_settings *out, reader *in, const cJSON *value, bool may_be_null) {
    if (!cJSON_IsObject(value))
        return must_be(in, value->string, "an object of strings");
    MT_EACH_JSON (item, value) {
        if (!cJSON_IsString(item) && !(may_be_null && cJSON_IsNull(item)))
            return must_be(in, value->string, "an object of strings");
        MT_PUSH(in->arena, *out, (mt_setting){item->string, item->valuestring});
    }
    return true;
}

static bool read_field(void *out, reader *in, const cJSON *object, const cJSON *value, field_type type) {
    switch (type) {
    case TEXT:
    case PATH:
        if (!cJSON_IsString(value))
            return must_be(in, value->string, "a string");
        *(const char **)out = text_of(in, value, type == PATH);
        return true;
    case TEXTS:
    case PATHS:
        return read_texts(out, in, value, type == PATHS);
    case SETTINGS:
    case VARIABLES:
        return read_settings(out, in, value, type == VARIABLES);
    case COUNT:
        *(uint32_t *)out = mt_get_count(object, value->string);
        return mt_get_number(object, value->string, -1) == *(uint32_t *)out ||
               must_be(in, value->string, "a whole number, 0 or more");
    default:
        return true;
    }
}

static bool unknown_key(reader *in, const char *key, const field *fields) {
    mt_strings valid = {0};
    for (; fields->key; fields++)
        MT_PUSH(in->arena, valid, fields->key);
    return mt_fail(in->err, MT_BAD_INPUT, "%s: %s has the unknown key '%.200s'. %s", in->path, in->object, key,
                   mt_suggest(in->arena, key, valid));
}

/* A null counts as absent. */
static bool read_object(void *out, reader *in, const cJSON *object, const field *fields) {
    if (!cJSON_IsObject(object))
        return mt_fail(in->err, MT_BAD_INPUT, "%s: %s must be a JSON object. Correct the job file.", in->path,
                       in->object);
    MT_EACH_JSON (value, object) {
        const field *known = fields;
        while (known->key && strcmp(known->key, value->string) != 0)
            known++;
        if (!known->key)
            return unknown_key(in, value->string, fields);
        if (mt_get(object, known->key) != value)
            return must_be(in, known->key, "given only once");
        if (!cJSON_IsNull(value) && !read_field((char *)out + known->offset, in, object, value, known->type))
            return false;
    }
    return true;
}

static bool read_module(mt_job *job, reader *in, const cJSON *object) {
    mt_module module = {.directory = job->root};
    in->object = mt_format(in->arena, "modules[%zu]", job->modules.count);
    if (!read_object(&module, in, object, module_fields))
        return false;
    if (!module.name || mt_index_get(in->modules, module.name))
        return must_be(in, "name", "given, and unlike any other module's");
    mt_index_put(in->modules, module.name, mt_copy(in->arena, &(uint32_t){job->modules.count}, sizeof(uint32_t)));
    MT_PUSH(in->arena, job->modules, module);
    return true;
}

static bool read_patches(mt_suite *suite, reader *in, const cJSON *patches) {
    if (patches && !cJSON_IsNull(patches) && !cJSON_IsObject(patches))
        return must_be(in, "patchModules", "an object of lists of paths");
    MT_EACH_JSON (paths, patches) {
        mt_module_patch patch = {.module = paths->string};
        if (!read_texts(&patch.paths, in, paths, true))
            return false;
        MT_PUSH(in->arena, suite->patches, patch);
    }
    return true;
}

static bool read_suite(mt_job *job, reader *in, const cJSON *object) {
    mt_suite suite = {.name = "test", .lists_tests = cJSON_IsArray(mt_get(object, "tests"))};
    in->object = mt_format(in->arena, "suites[%zu]", job->suites.count);
    if (!read_object(&suite, in, object, suite_fields) || !read_patches(&suite, in, mt_get(object, "patchModules")))
        return false;
    const char *owner = mt_get_text(object, "module", nullptr);
    const uint32_t *module = owner ? mt_index_get(in->modules, owner) : nullptr;
    if (!module || !job->modules.items)
        return must_be(in, "module", "the name of one of the job's modules");
    suite.module = *module;
    if (!suite.working_dir)
        suite.working_dir = job->modules.items[suite.module].directory;
    MT_EACH (framework, suite.frameworks)
        if (!mt_strings_have(mt_split(in->arena, "platform junit4 testng", ' '), *framework))
            return must_be(in, "frameworks", "a list of platform, junit4 or testng");
    MT_PUSH(in->arena, job->suites, suite);
    return true;
}

bool mt_job_parse(mt_job *out, mt_arena *arena, mt_bytes json, const char *path, mt_error *err) {
    reader in = {arena, path, mt_absolute(arena, path, ".."), "the job", mt_index_new(arena), err};
    cJSON *root;
    *out = (mt_job){.root = in.directory};
    if (!mt_json_parse(&root, arena, json, path, "Correct the job file; JSON has no comments or trailing commas.", err))
        return false;
    double version = mt_get_number(root, "version", 0);
    if (version > JOB_VERSION)
        return mt_fail(err, MT_UNSUPPORTED,
                       "%s is a job of version %g, and this mutastic reads version %d. Upgrade it.", path, version,
                       JOB_VERSION);
    if (!read_object(out, &in, root, job_fields))
        return false;
    const cJSON *modules = mt_get(root, "modules"), *suites = mt_get(root, "suites");
    if (version != JOB_VERSION)
        return must_be(&in, "version", "1");
    if (!cJSON_IsArray(modules))
        return must_be(&in, "modules", "a list");
    if (suites && !cJSON_IsNull(suites) && !cJSON_IsArray(suites))
        return must_be(&in, "suites", "a list");
    MT_EACH_JSON (module, modules)
        if (!read_module(out, &in, module))
            return false;
    MT_EACH_JSON (suite, suites)
        if (!read_suite(out, &in, suite))
            return false;
    return true;
}

bool mt_job_read(mt_job *out, mt_arena *arena, const char *path, mt_error *err) {
    mt_bytes json;
    return mt_read_file(&json, arena, path, LARGEST_JOB, err) && mt_job_parse(out, arena, json, path, err);
}
