#include "core/report/date.h"

Instant instant_from_iso(const char *iso) {
    if (!iso || !*iso)
        return (Instant){0};
    bool has_time = strpbrk(iso, "T ") != NULL;
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) date =
        g_date_time_new_from_iso8601(has_time ? iso : label_printf("%sT00:00:00", iso).text, utc);
    return date ? (Instant){g_date_time_to_unix(date), has_time} : (Instant){0};
}

enum { YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, PART_COUNT };
typedef enum { CLOCK_24, CLOCK_AM, CLOCK_PM } Clock;

// Some languages put the half of the day before the time, and some after it.
static void scan_half_of_day(const char **text, Clock *clock) {
    static const char *const HALVES[][2] = {
        {"AM", "PM"}, {"a.m.", "p.m."}, {"上午", "下午"}, {"午前", "午後"}, {"오전", "오후"}};
    for (size_t i = 0; i < G_N_ELEMENTS(HALVES) * 2; i++) {
        const char *rest = text_after(text_skip_spaces(*text), HALVES[i / 2][i % 2]);
        if (rest) {
            *clock = i % 2 ? CLOCK_PM : CLOCK_AM;
            *text = text_skip_spaces(rest);
            return;
        }
    }
}

// Reads the name of a month, and returns its number or 0.
static guint scan_month(const char **text) {
    static const char *const MONTHS[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    size_t length = strspn(*text, G_CSET_a_2_z G_CSET_A_2_Z);
    for (guint i = 0; length >= 3 && i < G_N_ELEMENTS(MONTHS); i++)
        if (g_ascii_strncasecmp(*text, MONTHS[i], length) == 0) {
            *text += length;
            return i + 1;
        }
    return 0;
}

// Returns how many parts there are, and leaves `text` after the last. A month's name settles the
// order.
static guint scan_parts(const char **text, guint parts[PART_COUNT], Clock *clock,
                        DateOrder *order) {
    guint count = 0;
    for (const char *at = *text; count < PART_COUNT;) {
        if (count < DAY && (parts[count] = scan_month(&at))) {
            *order = count ? ORDER_DAY_FIRST : ORDER_MONTH_FIRST;
        } else if (g_ascii_isdigit(*at)) {
            guint64 number = g_ascii_strtoull(at, (char **)&at, 10);
            parts[count] = (guint)MIN(number, 99999);
        } else {
            break;
        }
        *text = at;
        at += strspn(at, ++count > HOUR ? ":" : "/-.,_ T");
        if (count == HOUR)
            scan_half_of_day(&at, clock);
    }
    scan_half_of_day(text, clock);
    return count;
}

static bool put_year_first(guint parts[PART_COUNT], DateOrder order) {
    guint first = parts[0], second = parts[1];
    if (first >= 1000)
        return true;
    bool day_first = order ? order == ORDER_DAY_FIRST : first > 12;
    parts[YEAR] = parts[2] < 100 ? 2000 + parts[2] : parts[2];
    parts[MONTH] = day_first ? second : first;
    parts[DAY] = day_first ? first : second;
    return parts[YEAR] >= 1000 && (order || day_first || second > 12 || first == second);
}

// What follows the time, without a fraction of a second or a zone that means UTC.
static const char *zone_of(const char *rest) {
    if (*rest == '.')
        rest += 1 + strspn(rest + 1, "0123456789");
    rest = text_skip_spaces(rest);
    return text_same(rest, "Z") || text_same(rest, "UTC") ? "" : rest;
}

Date parse_date(const char *text, DateOrder order) {
    guint parts[PART_COUNT] = {0};
    Clock clock = CLOCK_24;
    guint count = scan_parts(&text, parts, &clock, &order);
    if (count < HOUR || count == MINUTE || (count == HOUR && *text) ||
        !put_year_first(parts, order) ||
        (clock != CLOCK_24 && (parts[HOUR] < 1 || parts[HOUR] > 12)))
        return (Date){0};
    if (clock != CLOCK_24)
        parts[HOUR] = parts[HOUR] % 12 + (clock == CLOCK_PM ? 12 : 0);
    Label iso = label_printf("%u-%02u-%02uT%02u:%02u:%02u%s", parts[YEAR], parts[MONTH], parts[DAY],
                             parts[HOUR], parts[MINUTE], parts[SECOND], zone_of(text));
    if (count == HOUR)
        *strchr(iso.text, 'T') = '\0';
    Instant instant = instant_from_iso(iso.text);
    return instant.seconds ? (Date){instant, iso} : (Date){0};
}

Date parse_page_date(const char *text) {
    Date date = parse_date(text, ORDER_UNKNOWN);
    bool has_half_of_day = strcasestr(text, "AM") || strcasestr(text, "PM");
    return date.instant.seconds || !has_half_of_day ? date : parse_date(text, ORDER_MONTH_FIRST);
}
