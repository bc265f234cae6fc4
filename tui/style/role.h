// What a piece of text is for. A theme decides how each role looks.
#pragma once

typedef enum {
    ROLE_PLAIN,
    ROLE_DIM,
    ROLE_TITLE,
    ROLE_HEADER,
    ROLE_BORDER,
    ROLE_FOCUS,
    ROLE_CURSOR,
    ROLE_KEY,
    ROLE_MARK,
    ROLE_JOB,
    ROLE_BAR,
    ROLE_WARNING,
    ROLE_SLOWER,
    ROLE_FASTER,
    ROLE_BEFORE,
    ROLE_AFTER,
    ROLE_VERDICT,
    ROLE_VERDICT_BAD,
    ROLE_VERDICT_GOOD,
    ROLE_COUNT
} Role;
