/* formats.h: the report files. A format is a function in a file of its own and a row in formats.c. */
#ifndef MT_FORMATS_H
#define MT_FORMATS_H
#include "config/choices.h"
#include "report/card.h"

typedef struct {
    mt_view view;
    const char *home; /* the installation */
} mt_format_input;

typedef bool mt_renderer(mt_bytes *out, mt_arena *arena, const mt_format_input *input, mt_error *err);
mt_renderer mt_render_html, mt_render_pit_xml, mt_render_sarif;

/* Fails on an unknown name in --report. */
bool mt_check_formats(mt_arena *arena, mt_choices choices, mt_error *err);
/* Writes the chosen formats into `directory`, and puts each one's path in `paths` under its name. */
bool mt_write_formats(cJSON *paths, mt_arena *arena, const mt_format_input *input, mt_choices choices,
                      const char *directory, mt_error *err);
#endif
