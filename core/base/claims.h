// Who was the first to claim each Key. With a Key for every job of a long history, a GHashTable
// takes three times as long.
#pragma once

#include "core/base/key.h"

typedef struct {
    struct Claim *slots;
    guint size, count;
} Claims;

Claims claims_new(void);
void claims_clear(Claims *claims);
// Returns the first claimant of `key`, which may be this one.
gpointer claims_add(Claims *claims, Key key, gpointer claimant);
