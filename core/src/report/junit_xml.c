#include "report/junit_xml.h"

#include "base/files.h"
#include "base/text.h"

#include <mxml.h>
#include <string.h>

static mxml_node_t *add_timed(mxml_node_t *parent, const char *element, const char *name, double seconds) {
    mxml_node_t *node = mxmlNewElement(parent, element);
    long milliseconds = (long)(seconds * 1000);
    mxmlElementSetAttr(node, "name", name);
    mxmlElementSetAttrf(node, "time", "%ld.%03ld", milliseconds / 1000, milliseconds % 1000);
    return node;
}

bool mt_write_junit_xml(const char *path, mt_junit_result result, const char *outcome, const char *details,
                        double seconds, mt_error *err) {
    mt_arena *arena = mt_arena_new();
    const char *message = mt_unstyled(arena, outcome);
    const char *whole = mt_format(arena, "%s%s", mt_unstyled(arena, details), message);
    mxml_node_t *document = mxmlNewXML("1.0");
    mxml_node_t *suite = add_timed(mxmlNewElement(document, "testsuites"), "testsuite", "mutastic", seconds);
    mxmlElementSetAttr(suite, "tests", "1");
    mxmlElementSetAttr(suite, "failures", result == MT_JUNIT_FAILURE ? "1" : "0");
    mxmlElementSetAttr(suite, "errors", result == MT_JUNIT_ERROR ? "1" : "0");
    mxml_node_t *test = add_timed(suite, "testcase", "mutation score", seconds);
    mxmlElementSetAttr(test, "classname", "mutastic");
    mxml_node_t *holder = mxmlNewElement(test, result == MT_JUNIT_PASS      ? "system-out"
                                               : result == MT_JUNIT_FAILURE ? "failure"
                                                                            : "error");
    if (result != MT_JUNIT_PASS)
        mxmlElementSetAttr(holder, "message", mt_copy(arena, message, strcspn(message, "\n")));
    mxmlNewOpaque(holder, whole);
    char *xml = mxmlSaveAllocString(document, MXML_NO_CALLBACK);
    mxmlDelete(document);
    mt_arena_defer(arena, free, xml);
    bool ok = mt_make_directories(mt_absolute(arena, path, ".."), err) &&
              mt_replace_file(path, mt_bytes_of(xml ? xml : ""), err);
    mt_arena_free(arena);
    return ok;
}
