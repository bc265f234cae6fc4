#include "core/job/nearest.h"

#include "core/report/field.h"

// Labels have the high bits. Where there are more fields than bits, the rest share the last.
enum { SAME_OPTIONS, SAME_INPUTS, NO_MORE_FIELDS, FIRST_FIELD, FIRST_LABEL = 52, BIT_COUNT = 64 };

static Agreement bit(guint index) {
    return (Agreement)1 << index;
}

static bool inputs_same(const GArray *a, const GArray *b) {
    bool same = a->len == b->len;
    for (guint i = 0; same && i < a->len; i++)
        same = text_same(g_array_index(a, Input, i).shape, g_array_index(b, Input, i).shape) &&
               text_same(g_array_index(a, Input, i).dtype, g_array_index(b, Input, i).dtype);
    return same;
}

Agreement reports_agreement(const Report *earlier, const Report *later) {
    g_autoptr(GArray) before = report_all_fields(earlier);
    g_autoptr(GArray) after = report_all_fields(later);
    Agreement differs =
        text_same(earlier->details->options, later->details->options) ? 0 : bit(SAME_OPTIONS);
    differs |= inputs_same(earlier->details->inputs, later->details->inputs) ? 0 : bit(SAME_INPUTS);
    FOR_EACH (const Field, field, before)
        differs |= field->use || fields_find(after, field->key) ? 0 : bit(NO_MORE_FIELDS);
    guint fields = FIRST_FIELD, labels = FIRST_LABEL;
    FOR_EACH (const Field, field, after) {
        if (field_has_use(field, USE_NOTE))
            continue;
        guint index = field_has_use(field, USE_LABEL) ? labels++ : fields++;
        index = MIN(index, (field_has_use(field, USE_LABEL) ? BIT_COUNT : FIRST_LABEL) - 1);
        const Field *other = fields_find(before, field->key);
        differs |= other && text_same(other->value, field->value) ? 0 : bit(index);
    }
    return ~differs;
}

int agreement_weight(Agreement agreement) {
    return __builtin_popcountll(agreement & (bit(FIRST_LABEL) - 1)) *
               (BIT_COUNT - FIRST_LABEL + 1) +
           __builtin_popcountll(agreement >> FIRST_LABEL);
}
