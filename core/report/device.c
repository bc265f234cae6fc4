#include "core/report/device.h"

#include "core/base/text.h"

typedef struct {
    const char *name;
    const char *aliases; // without spaces, signs or the maker; see `spell`
    const char *board;   // for a proxy, the device that it stands in for
    bool may_borrow;     // perf.yaml copies the jobs of a similar device to it
} Device;

// The names are from Qualcomm's ai-hub-models: devices_and_chipsets.yaml, similar_devices.yaml and
// the perf.yaml files. The phones without a Snapdragon are from lists that the client's
// get_devices() has printed. Where two rows share a spelling, the later has it.
static const Device DEVICES[] = {
    {"Arduino VENTUNO Q", "ventunoq ventuno qcs8275"},
    {"Dragonwing IQ-8275 EVK", "iq8275 iq8275evk", .may_borrow = true},
    {"Dragonwing IQ-9075 EVK", "iq9075 iq9075evk qcs9075"},
    {"Dragonwing IQ-X5121", "iqx5121 qcs5121", .may_borrow = true},
    {"Dragonwing IQ-X7181", "iqx7181 qcs7181", .may_borrow = true},
    {"Dragonwing Q-6690 MTP", "q6690 qcm6690"},
    {"Dragonwing Q-7790", "q7790 qcs7790", .may_borrow = true},
    {"Dragonwing Q-8750", "q8750 qcs8750", .may_borrow = true},
    {"Dragonwing RB3 Gen 2 Vision Kit", "rb3 rb3gen2 dragonwingrb3gen2 rb3gen2visionkit qcs6490"},
    {"Google Pixel 10"},
    {"Google Pixel 10 Pro XL"},
    {"Google Pixel 3"},
    {"Google Pixel 3 XL"},
    {"Google Pixel 3a"},
    {"Google Pixel 3a XL"},
    {"Google Pixel 4"},
    {"Google Pixel 4a"},
    {"Google Pixel 5"},
    {"Google Pixel 5a 5G", "pixel5a"},
    {"Google Pixel 6"},
    {"Google Pixel 6a"},
    {"Google Pixel 7"},
    {"Google Pixel 7 Pro"},
    {"Google Pixel 8"},
    {"Google Pixel 8 Pro"},
    {"Google Pixel 9"},
    {"Google Pixel 9 Pro"},
    {"Google Pixel 9 Pro XL"},
    {"QCS6490 (Proxy)", NULL, "Dragonwing RB3 Gen 2 Vision Kit"},
    {"QCS8250 (Proxy)", "qcs8250"},
    {"QCS8275 (Proxy)", NULL, "Arduino VENTUNO Q"},
    {"QCS8450 (Proxy)", NULL, "Snapdragon XR2 Gen 2"},
    {"QCS8550 (Proxy)", "qcs8550"},
    {"QCS9075 (Proxy)", NULL, "Dragonwing IQ-9075 EVK"},
    {"RB3 Gen 2 (Proxy)", NULL, "Dragonwing RB3 Gen 2 Vision Kit"},
    {"RB5 (Proxy)", "rb5"},
    {"SA7255P ADP", "sa7255p"},
    {"SA8255 (Proxy)", "sa8255", "SA8255P ADP"},
    {"SA8255P (Proxy)", NULL, "SA8255P ADP"},
    {"SA8255P ADP", "sa8255p", .may_borrow = true},
    {"SA8295P ADP", "sa8295p"},
    {"SA8650 (Proxy)", "sa8650", "SA8650P ADP"},
    {"SA8650P ADP", "sa8650p", .may_borrow = true},
    {"SA8775 (Proxy)", NULL, "SA8775P ADP"},
    {"SA8775P ADP", "sa8775p"},
    {"Samsung Galaxy A14 5G", "galaxya14"},
    {"Samsung Galaxy A53 5G", "galaxya53"},
    {"Samsung Galaxy A73 5G", "galaxya73"},
    {"Samsung Galaxy Note 20 (Intl)", "galaxynote20"},
    {"Samsung Galaxy S21", "s21"},
    {"Samsung Galaxy S21 Ultra", "s21ultra"},
    {"Samsung Galaxy S21+", "s21plus"},
    {"Samsung Galaxy S22 5G", "s22 galaxys22"},
    {"Samsung Galaxy S22 Ultra 5G", "s22ultra galaxys22ultra"},
    {"Samsung Galaxy S22+ 5G", "s22plus galaxys22plus"},
    {"Samsung Galaxy S23", "s23"},
    {"Samsung Galaxy S23 Ultra", "s23ultra"},
    {"Samsung Galaxy S23+", "s23plus"},
    {"Samsung Galaxy S24", "s24"},
    {"Samsung Galaxy S24 Ultra", "s24ultra"},
    {"Samsung Galaxy S24+", "s24plus"},
    {"Samsung Galaxy S25", "s25"},
    {"Samsung Galaxy S25 Ultra", "s25ultra"},
    {"Samsung Galaxy S25+", "s25plus"},
    {"Samsung Galaxy S26", "s26"},
    {"Samsung Galaxy S26 Ultra", "s26ultra"},
    {"Samsung Galaxy S26+", "s26plus"},
    {"Samsung Galaxy Tab A8 (2021)", "galaxytaba8"},
    {"Samsung Galaxy Tab S7", "tabs7"},
    {"Samsung Galaxy Tab S8", "tabs8"},
    {"Snapdragon 7 Gen 4 QRD"},
    {"Snapdragon 7 Gen 5 QRD"},
    {"Snapdragon 8 Elite Gen 5 QRD"},
    {"Snapdragon 8 Elite QRD"},
    {"Snapdragon X Elite CRD", "xelite"},
    {"Snapdragon X Plus 8-Core CRD", "xplus xplus8core"},
    {"Snapdragon X2 Elite CRD", "x2elite"},
    {"Snapdragon XR2 Gen 2", "qcs8450", .may_borrow = true},
    {"XR2 Gen 2 (Proxy)", "xr2gen2", "Snapdragon XR2 Gen 2"},
    {"Xiaomi 12"},
    {"Xiaomi 12 Pro"},
    {"Xiaomi Redmi Note 10 5G"},
};

// "Galaxy S24+ (Family)" is "galaxys24plus".
static Label spell(const char *text) {
    Label spelled = {""};
    for (size_t length = 0; *text && length + sizeof "plus" < sizeof spelled.text; text++) {
        if (*text == '(' && text_after(text, "(Family)"))
            break;
        if (*text == '+')
            length += g_strlcpy(spelled.text + length, "plus", sizeof "plus");
        else if (g_ascii_isalnum(*text))
            spelled.text[length++] = g_ascii_tolower(*text);
    }
    return spelled;
}

static gpointer index_spellings(gpointer unused) {
    (void)unused;
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (const Device *device = DEVICES; device < DEVICES + G_N_ELEMENTS(DEVICES); device++) {
        const char *name = device->name;
        bool has_maker = text_after(name, "Samsung") || text_after(name, "Google") ||
                         text_after(name, "Snapdragon");
        int maker_length = has_maker ? (int)strcspn(name, " ") : 0;
        Label maker = spell(label_printf("%.*s", maker_length, name).text);
        g_autofree char *all =
            g_strjoin(" ", spell(name + maker_length).text, device->aliases, NULL);
        g_auto(GStrv) spellings = g_strsplit(all, " ", -1);
        for (char **spelling = spellings; *spelling; spelling++) {
            g_autofree char *after_maker = g_strconcat(maker.text, *spelling, NULL);
            g_hash_table_insert(index, (char *)g_intern_string(*spelling), (gpointer)device);
            g_hash_table_insert(index, (char *)g_intern_string(after_maker), (gpointer)device);
        }
    }
    return index;
}

static const Device *look_up(const char *spelling) {
    static GOnce once = G_ONCE_INIT;
    GHashTable *index = g_once(&once, index_spellings, NULL);
    return spelling ? g_hash_table_lookup(index, spell(spelling).text) : NULL;
}

const char *device_find(const char *spelling) {
    const Device *device = look_up(spelling);
    return device ? device->name : NULL;
}

bool device_may_borrow(const char *spelling) {
    const Device *device = look_up(spelling);
    return device && device->may_borrow;
}

static bool is_in_word(char byte) {
    return g_ascii_isalnum(byte) || byte == '+';
}

// The device whose longest spelling starts at `text`, and moves `text` to its last letter.
static const Device *scan_device(const char **text) {
    enum { LONGEST_NAME = 40 };
    const Device *found = NULL;
    const char *start = *text;
    char piece[LONGEST_NAME + 1] = "";
    bool may_be = false; // every spelling has a digit, or one of these letters
    for (int i = 0; i < LONGEST_NAME && start[i]; i++) {
        piece[i] = start[i];
        may_be |= g_ascii_isdigit(start[i]) || strchr("XxVvQq", start[i]);
        bool ends_word = is_in_word(start[i]) && !is_in_word(start[i + 1]);
        const Device *device = may_be && ends_word ? look_up(piece) : NULL;
        if (device) {
            found = device;
            *text = start + i;
        }
    }
    return found;
}

// Whether the text names one device, or none.
static bool scan_devices(const char *text, const Device **only) {
    for (const char *at = text; *at; at++) {
        bool starts_word = is_in_word(*at) && (at == text || !is_in_word(at[-1]));
        const Device *device = starts_word ? scan_device(&at) : NULL;
        if (device && *only &&
            !g_str_equal(device_hardware(device->name), device_hardware((*only)->name)))
            return false;
        *only = *only ? *only : device;
    }
    return true;
}

const char *device_in_text(const char *text) {
    const Device *only = NULL;
    return scan_devices(text, &only) && only ? only->name : NULL;
}

bool text_names_devices(const char *text) {
    const Device *first = NULL;
    return !scan_devices(text, &first);
}

// A remark such as "(CPU)" names other hardware on the same device.
static bool names_other_unit(const char *text) {
    return strcasestr(text, "cpu") || strcasestr(text, "gpu");
}

static const Device *look_up_without_remark(const char *spelling) {
    const Device *device = look_up(spelling);
    const char *remark =
        spelling && !device ? text_or(strchr(spelling, '('), strstr(spelling, " — ")) : NULL;
    if (remark && !names_other_unit(remark))
        device = look_up(label_printf("%.*s", (int)(remark - spelling), spelling).text);
    return device;
}

const char *device_name(const char *spelling) {
    const Device *device = look_up_without_remark(spelling);
    return device ? device->name : spelling;
}

const char *device_hardware(const char *spelling) {
    const Device *device = look_up_without_remark(spelling);
    return device ? text_or(device->board, device->name) : spelling;
}

const char *device_meant(const char *spelling) {
    Label spelled = spell(spelling);
    for (const Device *device = DEVICES; device < DEVICES + G_N_ELEMENTS(DEVICES); device++)
        if (text_is_slip_of(spelled.text, spell(device->name).text) ||
            text_is_slip_of(spelled.text, spell(strchr(device->name, ' ')).text))
            return device->name;
    return names_other_unit(spelling) ? NULL : device_in_text(spelling);
}

bool devices_same(const char *a, const char *b) {
    return a == b || text_same_plain(device_name(a), device_name(b));
}

const char *device_chipset(const char *spelling) {
    // By how a device's name starts. The first that fits counts.
    static const struct {
        const char *start, *chipset;
    } CHIPSETS[] = {
        {"Samsung Galaxy S21", "Snapdragon 888"},
        {"Samsung Galaxy S22", "Snapdragon 8 Gen 1"},
        {"Samsung Galaxy S23", "Snapdragon 8 Gen 2"},
        {"Samsung Galaxy S24", "Snapdragon 8 Gen 3"},
        {"Samsung Galaxy S25", "Snapdragon 8 Elite"},
        {"Samsung Galaxy S26", "Snapdragon 8 Elite Gen 5"},
        {"Samsung Galaxy A73", "Snapdragon 778G"},
        {"Samsung Galaxy Tab S7", "Snapdragon 865+"},
        {"Samsung Galaxy Tab S8", "Snapdragon 8 Gen 1"},
        {"Google Pixel 3a", "Snapdragon 670"},
        {"Google Pixel 3", "Snapdragon 845"},
        {"Google Pixel 5", "Snapdragon 765G"},
        {"Xiaomi 12", "Snapdragon 8 Gen 1"},
        {"Snapdragon 7 Gen 4", "Snapdragon 7 Gen 4"},
        {"Snapdragon 8 Elite Gen 5", "Snapdragon 8 Elite Gen 5"},
        {"Snapdragon 8 Elite", "Snapdragon 8 Elite"},
        {"Snapdragon X Elite", "Snapdragon X Elite"},
        {"Snapdragon X Plus", "Snapdragon X Plus 8-Core"},
        {"Snapdragon X2 Elite", "Snapdragon X2 Elite"},
        {"Arduino VENTUNO Q", "QCS8275"},
        {"Snapdragon XR2 Gen 2", "QCS8450"},
        {"Dragonwing IQ-8275", "QCS8275"},
        {"Dragonwing IQ-9075", "QCS9075"},
        {"Dragonwing IQ-X5121", "QCS5121"},
        {"Dragonwing IQ-X7181", "QCS7181"},
        {"Dragonwing Q-6690", "QCM6690"},
        {"Dragonwing Q-7790", "QCS7790"},
        {"Dragonwing Q-8750", "QCS8750"},
        {"Dragonwing RB3", "QCS6490"},
    };
    const Device *device = look_up_without_remark(spelling);
    const char *name = device ? text_or(device->board, device->name) : "";
    for (size_t i = 0; i < G_N_ELEMENTS(CHIPSETS); i++)
        if (text_after(name, CHIPSETS[i].start))
            return CHIPSETS[i].chipset;
    bool is_named_by_chip =
        text_after(name, "QCS") || text_after(name, "SA7") || text_after(name, "SA8");
    return is_named_by_chip
               ? g_intern_string(label_printf("%.*s", (int)strcspn(name, " "), name).text)
               : NULL;
}
