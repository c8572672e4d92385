#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

bool mt_fail(mt_error *err, mt_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    err->status = status;
    vsnprintf(err->message, sizeof err->message, format, arguments);
    va_end(arguments);
    return false;
}
