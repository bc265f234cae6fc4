#include "core/compare/difference_parts.h"
#include "core/report/field.h"
#include "core/report/input.h"
#include "core/report/setting.h"

// One item of a list on one side.
typedef struct {
    const char *key, *title, *text, *plain;
    const char *compared; // what must be equal on the other side
    bool can_matter;
} Item;

typedef struct {
    GArray *items; // Item
    GArray *keys;  // Key
} List;

typedef void (*ListFiller)(const Sides *sides, const Report *report, List *list);

static void list_add(List *list, Key key, Item item) {
    item.compared = text_or(item.compared, item.text);
    g_array_append_val(list->items, item);
    g_array_append_val(list->keys, key);
}

static void add_pair(const Sides *sides, Difference shape, const Item *a, const Item *b,
                     bool absence_counts) {
    const Item *either = b ? b : a;
    g_assert(either);
    shape.key = either->key;
    shape.title = either->title;
    shape.a = a ? a->text : NULL;
    shape.b = b ? b->text : NULL;
    shape.a_plain = a ? a->plain : NULL;
    shape.b_plain = b ? b->plain : NULL;
    if (!either->can_matter)
        shape.cause = CAUSE_NONE;
    sides_add(sides, shape, a && b && !g_str_equal(a->compared, b->compared), absence_counts);
}

typedef enum {
    ABSENCE_IS_NOTHING,
    ABSENCE_IS_CHANGE, // but "not reported" is not "off", so it is no cause
    ABSENCE_IS_CAUSE,
} Absence;

static void add_lists(const Sides *sides, Difference shape, ListFiller fill, Absence absence) {
    List a = {ARRAY_OF(Item), ARRAY_OF(Key)}, b = {ARRAY_OF(Item), ARRAY_OF(Key)};
    fill(sides, sides->a, &a);
    fill(sides, sides->b, &b);
    g_autofree guint *matches = keys_match((Key *)(void *)a.keys->data, a.keys->len,
                                           (Key *)(void *)b.keys->data, b.keys->len);
    g_autofree bool *taken = g_new0(bool, b.items->len + 1);
    Difference lone = shape;
    lone.cause = absence == ABSENCE_IS_CAUSE ? shape.cause : CAUSE_NONE;
    for (guint i = 0; i < a.items->len; i++) {
        const Item *match =
            matches[i] == NO_INDEX ? NULL : &g_array_index(b.items, Item, matches[i]);
        if (match)
            taken[matches[i]] = true;
        add_pair(sides, match ? shape : lone, &g_array_index(a.items, Item, i), match,
                 absence != ABSENCE_IS_NOTHING);
    }
    for (guint j = 0; j < b.items->len; j++)
        if (!taken[j])
            add_pair(sides, lone, NULL, &g_array_index(b.items, Item, j),
                     absence != ABSENCE_IS_NOTHING);
    g_array_unref(a.items);
    g_array_unref(a.keys);
    g_array_unref(b.items);
    g_array_unref(b.keys);
}

static bool both_whole(const Sides *sides) {
    return !sides->a->incomplete && !sides->b->incomplete;
}

static void fill_refusals(const Sides *sides, const Report *report, List *list) {
    FOR_EACH (const Refusal, refusal, report->details->refused) {
        g_autofree char *key = g_strconcat("refused.", refusal->name, NULL);
        g_autofree char *text = g_strconcat(text_or(refusal->op, "node"), " refused", NULL);
        list_add(
            list, key_add_text(KEY_START, key),
            (Item){sides_keep(sides, key), refusal->name, sides_keep(sides, text), .compared = ""});
    }
}

void sides_add_refusals(const Sides *sides) {
    bool both = sides->a->has_log && sides->b->has_log && both_whole(sides);
    if (sides->a->details->refused->len || sides->b->details->refused->len)
        add_lists(sides, (Difference){SECTION_UNITS}, fill_refusals,
                  both ? ABSENCE_IS_CHANGE : ABSENCE_IS_NOTHING);
}

static void fill_inputs(const Sides *sides, const Report *report, List *list) {
    FOR_EACH (const Input, input, report->details->inputs) {
        g_autofree char *spec = input_spec(input);
        list_add(list, key_add_text(KEY_START, input->name),
                 (Item){input->name, .text = sides_keep(sides, spec), .plain = input->dtype,
                        .can_matter = true});
    }
}

void sides_add_inputs(const Sides *sides) {
    bool both =
        sides->a->details->inputs->len && sides->b->details->inputs->len && both_whole(sides);
    if (sides->a->details->inputs->len || sides->b->details->inputs->len)
        add_lists(sides, (Difference){SECTION_INPUTS, .cause = CAUSE_INPUTS}, fill_inputs,
                  both ? ABSENCE_IS_CAUSE : ABSENCE_IS_NOTHING);
}

static void fill_flags(const Sides *sides, const Report *report, List *list) {
    g_autoptr(GArray) flags = options_split(report->details->options, sides->out->strings);
    FOR_EACH (const Fact, flag, flags)
        list_add(list, key_add_text(KEY_START, flag->key),
                 (Item){flag->key, .text = *flag->value ? flag->value : "yes", .can_matter = true});
}

static void fill_settings(const Sides *sides, const Report *report, List *list) {
    FOR_EACH (const Fact, setting, report->details->settings) {
        Meaning meaning = setting_meaning(report->details->settings, setting);
        Item item = {text_or(meaning.name, setting->key), .text = setting->value,
                     .can_matter = setting_can_matter(setting->key)};
        if (meaning.name)
            item.plain = item.compared = sides_keep(sides, meaning.value.text);
        // One key in two tables is two settings, but a runtime's own table may be renamed.
        g_autofree char *table = meaning.name ? NULL : runtime_name(setting->heading);
        list_add(list, key_add_text(key_add_text(KEY_START, table), item.key), item);
    }
}

// A label or a note explains no change of time.
static void fill_fields(const Sides *sides, const Report *report, List *list) {
    (void)sides;
    FOR_EACH (const Field, field, report->fields)
        list_add(list, key_add_text(KEY_START, field->key),
                 (Item){field->key, .text = field->value,
                        .can_matter = !field->use || field_has_use(field, USE_KEY)});
}

void sides_add_options(const Sides *sides) {
    const Report *a = sides->a, *b = sides->b;
    Difference shape = {SECTION_OPTIONS, .cause = CAUSE_SETTING};
    // A page without options had none. Other formats may just not have kept them.
    bool flags_known =
        (a->details->options || (FORMATS[a->format].is_whole && both_whole(sides))) &&
        (b->details->options || (FORMATS[b->format].is_whole && both_whole(sides)));
    if (a->details->options || b->details->options)
        add_lists(sides, shape, fill_flags, flags_known ? ABSENCE_IS_CAUSE : ABSENCE_IS_NOTHING);
    if (a->fields->len || b->fields->len)
        add_lists(sides, shape, fill_fields, ABSENCE_IS_NOTHING);
    if (a->details->settings->len || b->details->settings->len)
        add_lists(sides, shape, fill_settings,
                  sides_alike(sides) ? ABSENCE_IS_CHANGE : ABSENCE_IS_NOTHING);
}

static void fill_versions(const Sides *sides, const Report *report, List *list) {
    FOR_EACH (const Fact, version, report->versions) {
        Label brief = version_short(version->value);
        list_add(list, version_key(version->key),
                 (Item){version->key, .text = version->value,
                        .plain = *brief.text ? sides_keep(sides, brief.text) : NULL,
                        .compared = version_number(version->value), .can_matter = true});
    }
}

void sides_add_versions(const Sides *sides) {
    bool both = sides->a->versions->len && sides->b->versions->len && sides_alike(sides);
    if (sides->a->versions->len || sides->b->versions->len)
        add_lists(sides, (Difference){SECTION_VERSIONS, .cause = CAUSE_VERSION}, fill_versions,
                  both ? ABSENCE_IS_CHANGE : ABSENCE_IS_NOTHING);
}
