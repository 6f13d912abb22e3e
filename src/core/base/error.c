#include "core/base/error.h"

#include <stdio.h>

bool lm_vfail(lm_error *err, lm_status status, const char *place, const char *hint, const char *format,
              va_list arguments)
{
    if (lm_failed(err))
        return false;
    err->status = status;
    snprintf(err->place, sizeof err->place, "%s", place ? place : "");
    snprintf(err->hint, sizeof err->hint, "%s", hint ? hint : "");
    vsnprintf(err->message, sizeof err->message, format, arguments);
    return false;
}

bool lm_fail(lm_error *err, const char *place, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    lm_vfail(err, LM_BAD_INPUT, place, hint, format, arguments);
    va_end(arguments);
    return false;
}

bool lm_fail_machine(lm_error *err, const char *place, const char *hint, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    lm_vfail(err, LM_MACHINE, place, hint, format, arguments);
    va_end(arguments);
    return false;
}

bool lm_fail_no_value(lm_error *err, const char *hint, const char *format, ...)
{
    if (lm_failed(err))
        return false;
    va_list arguments;
    va_start(arguments, format);
    lm_vfail(err, LM_BAD_INPUT, NULL, hint, format, arguments);
    va_end(arguments);
    err->no_value = true;
    return false;
}

bool lm_error_locate(lm_error *err, const char *place)
{
    if (lm_failed(err) && !err->place[0] && place)
        snprintf(err->place, sizeof err->place, "%s", place);
    return false;
}
