// How alike two models' names are. Quotes, series and gates all ask here.
#pragma once

#include "core/report/report.h"

// "otter" and 2, of "otter_2". A name without a number is all stem.
typedef struct {
    size_t stem_length;
    guint64 number;
} NumberedName;

NumberedName name_split_number(const char *name);

// One is the other reworded: "otter_v2", "Otter (shipped)" or "ottre" for "otter". Accepts NULL.
bool names_alike(const char *a, const char *b);

// "otter" for "Otter_final" and "otter 2", but not for "otter_v2" or "otter_seg".
char *name_essence(const char *name, bool is_inferred);

// They are equal but for a slip of the hand, so both names may be in use for one model at once.
bool essences_may_be_one(const char *a, const char *b);

// "HeronNet" and "heron_v2" do.
bool names_share_word(const char *a, const char *b);
