#include "core/base/claims.h"

struct Claim {
    Key key;
    gpointer claimant; // NULL in an empty slot
};

enum { FIRST_SIZE = 64, GROWTH = 4 };

Claims claims_new(void) {
    return (Claims){g_new0(struct Claim, FIRST_SIZE), FIRST_SIZE};
}

void claims_clear(Claims *claims) {
    g_free(claims->slots);
}

static void grow(Claims *claims) {
    Claims old = *claims;
    *claims = (Claims){g_new0(struct Claim, (size_t)old.size * GROWTH), old.size * GROWTH};
    for (guint i = 0; i < old.size; i++)
        if (old.slots[i].claimant)
            claims_add(claims, old.slots[i].key, old.slots[i].claimant);
    claims_clear(&old);
}

gpointer claims_add(Claims *claims, Key key, gpointer claimant) {
    if (claims->count > claims->size / 4 * 3)
        grow(claims);
    guint mask = claims->size - 1, place = (guint)key & mask;
    while (claims->slots[place].claimant && claims->slots[place].key != key)
        place = (place + 1) & mask;
    if (!claims->slots[place].claimant) {
        claims->slots[place] = (struct Claim){key, claimant};
        claims->count++;
    }
    return claims->slots[place].claimant;
}
