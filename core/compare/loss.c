#include "core/compare/loss.h"

Loss loss_between(const Report *a, const Report *b) {
    Loss worst = {.share = NAN};
    FOR_EACH (const Accuracy, before, a->accuracy) {
        const Accuracy *after = accuracy_find(b, before);
        if (after && (after->direction || accuracy_direction(before)) &&
            !(accuracy_loss(before, after) <= worst.share))
            worst = (Loss){before, after, accuracy_loss(before, after)};
    }
    return worst;
}

char *loss_describe(Loss loss) {
    return g_strdup_printf("%s %s → %s", accuracy_name(loss.before),
                           format_accuracy(loss.before).text, format_accuracy(loss.after).text);
}
