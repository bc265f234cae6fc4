#include "core/read/date.h"

// Reads up to six numbers with any separators, and leaves `text` after the last.
static guint scan_numbers(const char **text, guint *numbers) {
    guint count = 0;
    for (const char *at = *text; count < 6 && g_ascii_isdigit(*at); at += strspn(at, "/-:, T")) {
        char *end = NULL;
        guint64 number = g_ascii_strtoull(at, &end, 10);
        numbers[count++] = (guint)MIN(number, 99999);
        *text = at = end;
    }
    return count;
}

bool parse_date(const char *text, Label *iso) {
    const char *rest = text;
    guint n[6] = {0};
    if (scan_numbers(&rest, n) < 5)
        return false;
    rest = text_skip_spaces(rest);
    guint year = n[0], month = n[1], day = n[2], hour = n[3];
    bool twelve_hour = text_same(rest, "AM") || text_same(rest, "PM");
    if (twelve_hour && (hour < 1 || hour > 12))
        return false;
    if (twelve_hour)
        hour = hour % 12 + (text_same(rest, "PM") ? 12 : 0);
    else if (*rest && *rest != '.' && *rest != 'Z')
        return false;
    if (year < 1000) {
        // Only the page's own 12-hour spelling tells month from day when both could be either.
        bool day_first = n[0] > 12;
        if (!day_first && !twelve_hour && n[1] <= 12 && n[0] != n[1])
            return false;
        year = n[2];
        month = n[day_first];
        day = n[!day_first];
    }
    *iso = label_printf("%u-%02u-%02uT%02u:%02u:%02u", year, month, day, hour, n[4], n[5]);
    return year >= 1000 && year <= 9999 && month <= 12 && day <= 31 && hour < 24 && n[4] < 60 &&
           n[5] < 60 && g_date_valid_dmy((GDateDay)day, month, (GDateYear)year);
}
