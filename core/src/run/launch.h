/* launch.h: how a suite's JVMs are started: as the build would, with our copies in place of the user's classes. */
#ifndef MT_LAUNCH_H
#define MT_LAUNCH_H
#include "mutants/project.h"
#include "run/launcher.h"

/* What all JVMs of a suite share. */
typedef struct {
    const mt_job *job;
    const mt_project *project;
    const mt_suite *suite;
    const char *java;
    bool is_modular_jdk; /* 9 or later */
    mt_launcher launcher;
    uint32_t workers;
} mt_launch;

/* What differs from one JVM to the next. */
typedef struct {
    mt_strings copies; /* per entry of the project; empty for the user's own */
    uint32_t probes;   /* 0 unless the copies are woven */
    bool optimises;    /* with C2, which only pays for itself in long loops */
    bool opens_layers; /* lets modules in layers that tests define read the probe */
} mt_form;

typedef struct {
    const char *directory;
    mt_strings arguments; /* after `java`, up to the main class */
    mt_strings environment;
} mt_command_line;

bool mt_launch_prepare(mt_launch *out, mt_arena *arena, const mt_job *job, const mt_project *project,
                       const mt_suite *suite, mt_error *err);

/* `own` is the worker's folder: it has tmp/ and link/ in it, and gets crash.log if the JVM crashes. */
mt_command_line mt_launch_command(mt_arena *arena, const mt_launch *launch, const mt_form *form, uint32_t worker,
                                  const char *own);

/* The settings in words, for a user whose tests fail here. */
const char *mt_launch_describe(mt_arena *arena, const mt_launch *launch);

/* As many workers as the cores and the memory of this machine or container allow. */
uint32_t mt_default_workers(const mt_job *job);
#endif
