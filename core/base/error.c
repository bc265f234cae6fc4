#include "core/base/error.h"

G_DEFINE_QUARK(hubdiff - error, hubdiff_error)

bool fail(GError **error, ErrorCode code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(HUBDIFF_ERROR, (gint)code, format, arguments));
    va_end(arguments);
    return false;
}
