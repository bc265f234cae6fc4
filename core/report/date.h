// Dates as reports state them.
#pragma once

#include "core/base/text.h"

// Seconds since 1970, or 0 when not known. A time without a zone counts as UTC.
typedef struct {
    gint64 seconds;
    bool has_time; // false for a date alone
} Instant;

enum { SECONDS_IN_DAY = 86400 };

// Not known unless `iso` is an ISO 8601 date, with or without a time.
Instant instant_from_iso(const char *iso);

// A date that was understood. All zero if it was not.
typedef struct {
    Instant instant;
    Label iso;
} Date;

// How to read 3/4/2026, whose numbers do not tell.
typedef enum { ORDER_UNKNOWN, ORDER_MONTH_FIRST, ORDER_DAY_FIRST } DateOrder;

// Turns "9/20/2026, 1:21:07 AM", "20 Sep 2026", "2025/8/7 下午2:34:03" or ISO 8601 into
// "2026-09-20T01:21:07". One that could be read in two ways is not understood. In a known order,
// one that is written the other way is not understood either.
Date parse_date(const char *text, DateOrder order);

// The same, but a 12-hour clock puts the month first, as it does on a job's page.
Date parse_page_date(const char *text);
