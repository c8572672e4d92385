/* mutations.xml, in PIT's layout and with nothing extra, since its readers refuse what they do not know. */
#include "base/files.h"
#include "report/formats.h"

#include <mxml.h>
#include <string.h>

static const char *const statuses[MT_RESULT_COUNT] = {[MT_PENDING] = "NOT_STARTED",     [MT_CAUGHT] = "KILLED",
                                                      [MT_MISSED] = "SURVIVED",         [MT_TIMED_OUT] = "TIMED_OUT",
                                                      [MT_NOT_COVERED] = "NO_COVERAGE", [MT_NO_VERDICT] = "RUN_ERROR"};

/* Control characters, which XML cannot hold, are spelt out. */
static void add_text(mxml_node_t *parent, mt_arena *arena, const char *element, const char *value) {
    mt_text text = {.arena = arena};
    mt_say(&text, MT_PLAIN, "%s", value);
    mxml_node_t *node = mxmlNewElement(parent, element);
    if (text.size)
        mxmlNewOpaque(node, text.data);
}

/* "shop.CartTest.addsUp(shop.CartTest)" */
static const char *killing_test(const mt_view *view, const mt_row *row) {
    mt_strings tests = mt_tests_of(view, row, "killedBy", 1);
    const char *name = tests.count && row->result == MT_CAUGHT ? tests.items[0] : "";
    int length = (int)strcspn(name, "#");
    return name[length] ? mt_format(view->arena, "%.*s.%s(%.*s)", length, name, name + length + 1, length, name) : name;
}

static void add_mutation(mxml_node_t *parent, const mt_view *view, const mt_row *row) {
    mt_arena *arena = view->arena;
    mxml_node_t *node = mxmlNewElement(parent, "mutation");
    bool is_detected = mt_is_detected(row->result);
    mxmlElementSetAttr(node, "detected", is_detected ? "true" : "false");
    mxmlElementSetAttr(node, "status", statuses[row->result]);
    mxmlElementSetAttrf(node, "numberOfTestsRun", "%d",
                        is_detected ? 1 : cJSON_GetArraySize(mt_get(row->json, "coveredBy")));
    add_text(node, arena, "sourceFile", mt_base_name(row->file));
    add_text(node, arena, "mutatedClass", mt_get_text(row->own, "class", ""));
    add_text(node, arena, "mutatedMethod", mt_get_text(row->own, "method", ""));
    add_text(node, arena, "methodDescription", mt_get_text(row->own, "descriptor", ""));
    add_text(node, arena, "lineNumber", mt_format(arena, "%zu", row->line));
    add_text(node, arena, "mutator", mt_get_text(row->own, "pitMutator", ""));
    add_text(mxmlNewElement(node, "indexes"), arena, "index",
             mt_format(arena, "%zu", mt_get_count(row->own, "instruction")));
    add_text(mxmlNewElement(node, "blocks"), arena, "block", "0");
    add_text(node, arena, "killingTest", killing_test(view, row));
    add_text(node, arena, "description", mt_get_text(row->json, "description", ""));
    mxmlNewOpaque(parent, "\n");
}

bool mt_render_pit_xml(mt_bytes *out, mt_arena *arena, const mt_format_input *input, mt_error *err) {
    mt_view view = input->view;
    view.arena = arena;
    mxml_node_t *document = mxmlNewElement(MXML_NO_PARENT, "?xml version=\"1.0\" encoding=\"UTF-8\"?");
    mxmlNewOpaque(document, "\n");
    mxml_node_t *mutations = mxmlNewElement(document, "mutations");
    mxmlNewOpaque(mutations, "\n");
    MT_EACH (row, view.report->rows)
        if (row->result != MT_SKIPPED)
            add_mutation(mutations, &view, row);
    mxmlSetWrapMargin(0); /* a mutation to a line, as scripts expect */
    char *xml = mxmlSaveAllocString(document, MXML_NO_CALLBACK);
    mxmlDelete(document);
    if (!xml)
        return mt_fail(err, MT_UNSUPPORTED, "mutations.xml would be too large. Leave xml out of --report.");
    mt_arena_defer(arena, free, xml);
    *out = mt_bytes_of(xml);
    return true;
}
