/* junit_xml.h: a run's outcome as the result of one test, for Bazel and CI servers. */
#ifndef MT_JUNIT_XML_H
#define MT_JUNIT_XML_H
#include "base/arena.h"
#include "base/error.h"

typedef enum { MT_JUNIT_PASS, MT_JUNIT_FAILURE, MT_JUNIT_ERROR } mt_junit_result;

/* `outcome` and `details` come from an mt_text, so they hold nothing that XML forbids. */
bool mt_write_junit_xml(const char *path, mt_junit_result result, const char *outcome, const char *details,
                        double seconds, mt_error *err);
#endif
