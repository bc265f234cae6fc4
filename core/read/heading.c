#include "core/read/heading.h"

#include "core/job/configuration.h"
#include "core/job/device.h"
#include "core/read/words.h"

// A heading fits a rule if it has one of the rule's words, and no word that the rule does not
// allow. So "target_latency_ms" is no time, without a list of everything that is not one.
typedef struct {
    Holds holds;
    int rank;
    const char *needs, *allows;
} HeadingRule;

#define TIME_WORDS                                                                                 \
    "time latency estimated estimate est on device npu htp reported measured profiled per run"
// These narrow an inference time, but do not make one: "warm_ms" is a load.
#define TIME_QUALIFIERS "warm steady state chip hardware profile call frame image"
#define MEMORY_WORDS "peak memory mem ram usage estimated est inference infer range on device"
#define LAYER_WORDS                                                                                \
    "layers layer ops op operators count counts on num n by compute unit units placement "         \
    "operator breakdown split"
#define LOAD_WORDS "load loading time app init"
#define ID_WORDS "id ids url link ref"

// The first that fits wins.
static const HeadingRule HEADING_RULES[] = {
    {HOLDS_TIME, 3, "inference infer", TIME_WORDS " " TIME_QUALIFIERS},
    {HOLDS_TIME, 2, "latency", TIME_WORDS " " TIME_QUALIFIERS},
    {HOLDS_NPU_LAYERS, 1, "npu", LAYER_WORDS " hexagon delegation delegated"},
    {HOLDS_GPU_LAYERS, 1, "gpu", LAYER_WORDS},
    {HOLDS_CPU_LAYERS, 1, "cpu", LAYER_WORDS},
    {HOLDS_JOB, 4, "profile profiling", "job jobs " ID_WORDS},
    {HOLDS_JOB, 3, "inference", "job " ID_WORDS},
    {HOLDS_JOB, 2, "job jobid", ID_WORDS},
    {HOLDS_DEVICE, 2, "device devices", "name model target test reference physical"},
    {HOLDS_DEVICE, 1, "target phone board platform hardware", "name test physical"},
    {HOLDS_CHIPSET, 1, "chipset soc chip", "device target name"},
    {HOLDS_OS, 1, "os", "device target version"},
    {HOLDS_NAME, 4, "model network net", "name under test"},
    {HOLDS_NAME, 3, "model", "id identifier ref file path source"},
    {HOLDS_NAME, 2, "name", "job"},
    {HOLDS_NAME, 1, "arch architecture backbone graph artifact", "name"},
    {HOLDS_COMPONENT, 2, "component submodel module part", "model name"},
    {HOLDS_COMPONENT, 1, "variant configuration method", "model name"},
    {HOLDS_RUNTIME, 2, "runtime", "target name"},
    {HOLDS_RUNTIME, 1, "framework backend format", "target"},
    {HOLDS_PRECISION, 2, "precision", "model"},
    {HOLDS_PRECISION, 1, "quantization quantisation quant dtype", "type scheme mode"},
    {HOLDS_OPTIONS, 1, "options opts", "profile job"},
    {HOLDS_COMPILE_OPTIONS, 1, "options opts", "compile"},
    {HOLDS_DATE, 2, "completed completion finished", "at time date job"},
    {HOLDS_DATE, 1, "date timestamp datetime created submitted measured profiled",
     "at on utc iso job"},
    {HOLDS_INPUTS, 1, "input inputs shape shapes", "spec specs size"},
    {HOLDS_SIZE, 1, "batch resolution imgsz seq", "size len length input"},
    {HOLDS_STATISTIC, 1, "stat statistic", "latency"},
    {HOLDS_KIND, 1, "kind type step", "job"},
    {HOLDS_STATUS, 2, "status state outcome", "profile inference job code"},
    {HOLDS_STATUS, 1, "code", ""},
    {HOLDS_SUCCESS, 1, "success ok succeeded", "profile job status"},
    {HOLDS_ERROR, 1, "error failure", "message msg reason profile job"},
    {HOLDS_MESSAGE, 1, "message reason", "status profile job"},
    {HOLDS_PROFILE_PATH, 1, "raw profile", "path file json"},
    {HOLDS_FIRST_LOAD, 1, "first cold", LOAD_WORDS},
    {HOLDS_WARM_LOAD, 1, "warm subsequent", LOAD_WORDS},
    {HOLDS_MEMORY, 1, "memory mem ram peak", MEMORY_WORDS},
    {HOLDS_MEMORY_LOW, 1, "low min lower", MEMORY_WORDS},
    {HOLDS_MEMORY_HIGH, 1, "high max upper", MEMORY_WORDS},
    {HOLDS_TIME_UNIT, 1, "unit", "latency time"},
    {HOLDS_UNITS, 1, "units unit placement ops operator layers",
     LAYER_WORDS " primary requested s"},
    {HOLDS_PREFILL_RATE, 1, "prefill", "tokens tok per second s"},
    {HOLDS_TOKEN_RATE, 1, "tokens tok", "decode per second s"},
    {HOLDS_CONTEXT, 1, "context", "length len"},
    {HOLDS_METRIC_NAME, 1, "metric", "name accuracy quality"},
    {HOLDS_ACCURACY, 1,
     "accuracy acc top1 top5 top map map50 miou iou psnr ssim wer cer f1 perplexity ppl bleu dice",
     "val validation test eval on device 1 5 50 95 0 pct percent db score"},
    {HOLDS_METRIC_VALUE, 1, "metric accuracy", "value"},
    {HOLDS_VERSION, 1, "version versions",
     "qairt qnn sdk tflite litert onnx runtime ort tool client"},
    {HOLDS_VERSION, 1, "qairt", "sdk"},
};

static const char CONTAINERS[] =
    "result results metrics summary profile profiles perf performance data stats timing timings "
    "measured measurement hardware job jobs meta metadata info config settings raw execution "
    "report benchmark environment env details links urls ids";
// At the start of a key, as in "encoder_latency_ms", these name a component.
static const char PARTS[] = "encoder decoder enc dec image img text txt vision detector recognizer";
static const char OTHER_STEPS[] = "compile compiled compilation quantize quantise upload";

static const struct {
    const char *unit, *words;
} UNITS[] = {
    {"ms", "ms msec millis milliseconds"},
    {"us", "us µs μs usec micros microseconds"},
    {"s", "s sec secs seconds"},
    {"MB", "mb mib"},
    {"GB", "gb gib"},
    {"KB", "kb kib"},
    {"B", "bytes"},
};

static const struct {
    Holds holds;
    const char *words;
} STATISTICS[] = {
    {HOLDS_BEST, "min minimum best fastest"},
    {HOLDS_MEDIAN, "median p50 med"},
    {HOLDS_MEAN, "mean avg average"},
    {HOLDS_P95, "p95"},
};

static const char *take_unit(GPtrArray *words) {
    for (size_t i = 0; i < G_N_ELEMENTS(UNITS); i++)
        if (words_take(words, UNITS[i].words))
            return UNITS[i].unit;
    return NULL;
}

static bool fits(const GPtrArray *words, const char *needs, const char *allows) {
    FOR_EACH_PTR (const char, word, words)
        if (!text_is_among(word, needs) && !text_is_among(word, allows))
            return false;
    return words_count_among(words, needs) > 0;
}

// "ms", "min_ms" and "npu_ms" say little, but nothing else. "time_s" is as often the job's length.
static int rank_as_time(const GPtrArray *words, const char *unit, bool has_statistic) {
    for (const HeadingRule *rule = HEADING_RULES; rule->holds == HOLDS_TIME; rule++)
        if (fits(words, rule->needs, rule->allows))
            return rule->rank;
    if (fits(words, "chip npu htp", TIME_WORDS " call") && words_count_among(words, "time"))
        return 1;
    bool is_fine_unit = text_same(unit, "ms") || text_same(unit, "us");
    return (is_fine_unit || (has_statistic && !unit)) &&
           words_count_among(words, TIME_WORDS) == words->len;
}

static Heading read_words(const GPtrArray *all) {
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_extend(words, (GPtrArray *)all, NULL, NULL);
    Heading heading = {.holds = HOLDS_TIME, .unit = take_unit(words)};
    g_autoptr(GPtrArray) plain = g_ptr_array_copy(words, NULL, NULL);
    for (size_t i = 0; heading.holds == HOLDS_TIME && i < G_N_ELEMENTS(STATISTICS); i++)
        if (words_take(plain, STATISTICS[i].words))
            heading.holds = STATISTICS[i].holds;
    heading.rank = rank_as_time(plain, heading.unit, heading.holds != HOLDS_TIME);
    if (heading.rank)
        return heading;
    for (const HeadingRule *rule = HEADING_RULES;
         rule < HEADING_RULES + G_N_ELEMENTS(HEADING_RULES); rule++)
        if (fits(words, rule->needs, rule->allows))
            return (Heading){NULL, rule->holds, rule->rank, heading.unit};
    return (Heading){.holds =
                         words_count_among(words, OTHER_STEPS) ? HOLDS_OTHER_STEP : HOLDS_NOTHING,
                     .unit = heading.unit};
}

// Removes the longest run of words that is a device, a runtime or a precision, and returns it.
static const char *take_variant(GPtrArray *words) {
    enum { MOST_WORDS = 6 };
    for (guint count = MIN(words->len, MOST_WORDS); count > 0; count--)
        for (guint first = 0; first + count <= words->len; first++) {
            Label run = {""};
            for (guint i = first; i < first + count; i++)
                g_strlcat(run.text, words->pdata[i], sizeof run.text);
            const char *found = text_or(device_find(run.text), runtime_find(run.text));
            found = !found && is_precision(run.text) ? g_intern_string(run.text) : found;
            if (found) {
                g_ptr_array_remove_range(words, first, count);
                return found;
            }
        }
    return NULL;
}

static Heading read_with_variant(GPtrArray *words) {
    enum { MOST_WORDS = 16 };
    g_autoptr(GString) variant = g_string_new(NULL);
    for (const char *part = NULL; words->len <= MOST_WORDS && (part = take_variant(words));)
        g_string_append_printf(variant, "%s%s", variant->len ? " " : "", part);
    words_take(words, "family");
    bool is_bare = words_count_among(words, "htp") == words->len;
    Heading heading = is_bare ? (Heading){.holds = HOLDS_RESULT} : read_words(words);
    if (!variant->len || heading.holds < HOLDS_JOB)
        return (Heading){0};
    heading.variant = g_intern_string(variant->str);
    return heading;
}

static Heading read_of_part(const GPtrArray *words) {
    if (words->len < 2 || words_count_among(words, PARTS) != 1)
        return (Heading){0};
    guint place = text_is_among(words->pdata[0], PARTS) ? 0 : words->len - 1;
    if (!text_is_among(words->pdata[place], PARTS))
        return (Heading){0};
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    g_ptr_array_extend(rest, (GPtrArray *)words, NULL, NULL);
    const char *part = g_ptr_array_remove_index(rest, place);
    Heading heading = read_words(rest);
    heading.variant = g_intern_string(part);
    // At the end it names only a job's part, as in "profile_encoder", but not "latency_per_image".
    bool is_parts = place ? heading.holds == HOLDS_JOB
                          : heading.holds >= HOLDS_JOB && heading.holds <= HOLDS_UNITS;
    return is_parts ? heading : (Heading){0};
}

// It only says on which data a model was scored. Any word may name the set, as in "Pets val".
static bool names_data(const char *remark) {
    // "ImageNet" and "LibriSpeech" come as two words.
    static const char SETS[] =
        "val validation test dataset imagenet net coco voc librispeech speech";
    g_autoptr(GPtrArray) words = words_split(remark);
    for (guint i = 0; i < words->len; i++) {
        const char *word = words->pdata[i], *next = i + 1 < words->len ? words->pdata[i + 1] : "";
        if (!g_ascii_isdigit(*word) && !text_is_among(word, SETS) && !text_is_among(next, SETS) &&
            !text_is_among(word, "val2017 images imgs samples set split way k on"))
            return false;
    }
    return words_count_among(words, SETS) && !take_variant(words) && !key_is_yardstick(remark) &&
           !words_count_among(words, "paper published original baseline");
}

// A remark does not change what "Model (w8a16)" or "Top-1, ImageNet val" is. It may change
// "Latency (desktop)".
static Heading read_without_remark(const char *key) {
    const char *remark = key + strcspn(key, "(,");
    g_autofree char *start = g_strndup(key, (size_t)(remark - key));
    g_autoptr(GPtrArray) words = words_split(start);
    Heading heading = read_words(words);
    bool is_harmless =
        heading.holds == HOLDS_ACCURACY
            ? names_data(remark)
            : *remark == '(' && (heading.holds == HOLDS_NAME || heading.holds == HOLDS_COMPONENT);
    return is_harmless ? heading : (Heading){0};
}

static Heading read_key(const char *key) {
    g_autoptr(GPtrArray) words = words_split(key);
    Heading plain = read_words(words), heading = read_of_part(words);
    if (!heading.holds)
        heading = plain.holds ? plain : read_with_variant(words);
    if (!heading.holds && strpbrk(key, "(,"))
        heading = read_without_remark(key);
    return heading.holds ? heading : plain;
}

// Containers add nothing to a key, unless it needs them: "jobs.profile", but "profile.id".
static Heading read_nested_key(const char *outer, const char *key) {
    if (!outer)
        return read_key(key);
    g_autoptr(GPtrArray) around = words_split(outer);
    if (words_count_among(around, CONTAINERS) == around->len) {
        Heading own = read_key(key);
        if (own.holds)
            return own;
    }
    if (words_count_among(around, PARTS))
        return (Heading){0}; // it is that part's, whose object is a record of its own
    g_autoptr(GPtrArray) own = words_split(key);
    if (words_count_among(around, "versions") && around->len <= 2)
        return (Heading){.holds = HOLDS_VERSION, .rank = 1};
    bool names_job = words_count_among(around, "job jobs profile") > 0;
    while (words_take(around, CONTAINERS))
        continue;
    if (names_job && !around->len && words_count_among(own, ID_WORDS) == own->len)
        return (Heading){.holds = HOLDS_JOB, .rank = 2};
    g_ptr_array_extend_and_steal(around, g_steal_pointer(&own));
    return read_words(around);
}

// "Inference/s" is a rate, but "Time/s" is a time in seconds.
static bool is_rate(const char *key) {
    g_autoptr(GPtrArray) words = words_split(key);
    const char *slash = strrchr(key, '/');
    return words_have_pair(words, "per", "s sec secs seconds ms min") ||
           (slash && text_has_word(slash, "s sec secs seconds") &&
            !words_count_among(words, "time latency load"));
}

// A time among settings is a wish, and a plain "time" of a job is how long the job took.
static bool is_measured(const char *outer, const Heading *heading) {
    const char *nearest = text_or(strrchr(outer, '.'), outer);
    bool is_plain = heading->holds == HOLDS_TIME && heading->rank == 1;
    return !text_has_word(nearest, "config settings environment env") &&
           !(is_plain && text_has_only_words(nearest, "job jobs meta metadata info"));
}

Heading heading_read(const char *outer, const char *key) {
    Heading heading = read_nested_key(outer, key);
    bool is_duration = heading.holds >= HOLDS_TIME && heading.holds <= HOLDS_WARM_LOAD;
    if (is_duration && is_rate(key))
        return (Heading){0};
    // "NPU %" is a share, and no count.
    if (heading.holds >= HOLDS_NPU_LAYERS && heading.holds <= HOLDS_CPU_LAYERS && strchr(key, '%'))
        return (Heading){0};
    if (is_duration && outer && !is_measured(outer, &heading))
        return (Heading){.unit = heading.unit};
    return heading;
}

Statistic key_statistic(const char *key) {
    for (size_t i = 0; i < G_N_ELEMENTS(STATISTICS); i++)
        if (holds_time(STATISTICS[i].holds) && text_has_word(key, STATISTICS[i].words))
            return (Statistic)(STATISTICS[i].holds - HOLDS_TIME);
    return STATISTIC_BEST;
}

bool key_is_container(const char *key) {
    g_autoptr(GPtrArray) words = words_split(key);
    Heading heading = read_words(words);
    return words_count_among(words, CONTAINERS) == words->len ||
           (heading.holds && heading.holds < HOLDS_OTHER_STEP && heading.holds != HOLDS_DEVICE &&
            (heading.holds < HOLDS_NPU_LAYERS || heading.holds > HOLDS_CPU_LAYERS));
}

bool key_is_other_step(const char *key) {
    g_autoptr(GPtrArray) words = words_split(key);
    return fits(words, "compile compilation quantize quantise upload link",
                "job jobs id ids result results");
}

bool key_counts_repeats(const char *key) {
    g_autoptr(GPtrArray) words = words_split(key);
    return fits(words, "repeat repetition rep trial", "run index idx no number") ||
           (words->len == 2 && words_have_pair(words, "run", "index idx"));
}

bool key_is_yardstick(const char *key) {
    return text_has_word(
        key, "target targets budget limit limits goal requirement requirements reference "
             "expected host desktop laptop local sla threshold total");
}

bool key_is_goal(const char *key) {
    g_autoptr(GPtrArray) words = words_split(key);
    return fits(words,
                "target targets budget budgets limit limits goal goals requirement requirements "
                "expected sla slas threshold thresholds",
                "latency time inference ms performance perf max");
}

#define CHANGE_WORDS "change delta diff difference speedup improvement reduction ratio Δ"

bool key_is_change(const char *key) {
    g_autoptr(GPtrArray) words = words_split(key);
    return fits(words, CHANGE_WORDS, "latency time ms");
}

bool label_is_derived(const char *label) {
    g_autofree char *start = g_strndup(label, strcspn(label, "("));
    char *versus = strstr(start, " vs");
    if (versus)
        *versus = '\0';
    g_autoptr(GPtrArray) words = words_split(start);
    return fits(words,
                "total totals subtotal sum average avg mean median geomean overall " CHANGE_WORDS,
                "grand weighted geometric all models pipeline time latency ms");
}

bool label_is_part(const char *label) {
    g_autoptr(GPtrArray) words = words_split(label);
    return fits(words, "encoder decoder enc dec", PARTS);
}

bool label_is_other_stage(const char *label) {
    g_autoptr(GPtrArray) words = words_split(label);
    return fits(words,
                "preprocess preprocessing postprocess postprocessing pre post load loading compile "
                "compilation init initialization startup warmup",
                "process processing first cold warm subsequent app model time times ms");
}

Subject caption_subject(const char *caption) {
    static const char OTHERS[] =
        "load loading compile compilation init initialization startup start training";
    static const char STEPS[] = "ttft preprocessing postprocessing";
    enum { SHORT_CAPTION = 5 }; // a longer one may only mention such a step
    g_autoptr(GPtrArray) words = words_split(caption);
    if (key_is_goal(caption))
        return SUBJECT_OTHER_TIMES;
    bool is_other_latency = words_have_pair(words, OTHERS, "latency latencies");
    if (strcasestr(caption, "inference") || (strcasestr(caption, "latenc") && !is_other_latency))
        return SUBJECT_INFERENCE;
    if ((is_other_latency || words_have_pair(words, OTHERS, "time times") ||
         label_is_other_stage(caption) ||
         (words->len <= SHORT_CAPTION &&
          (words_have_pair(words, "first", "token") || words_count_among(words, STEPS)))) &&
        !words_count_among(words, "exclude excludes excluded excluding without not"))
        return SUBJECT_OTHER_TIMES;
    return strcasestr(caption, "profil") ? SUBJECT_INFERENCE : SUBJECT_UNKNOWN;
}

bool text_names_hub(const char *text) {
    return strcasestr(text, "AI Hub") || strcasestr(text, "aihub") || strcasestr(text, "ai_hub") ||
           strcasestr(text, "ai-hub");
}

static gpointer compile_other_times(gpointer unused) {
    (void)unused;
    return g_regex_new("(load|compil|init|start|train|build)[a-z]{0,11}[ _-]?(up )?(time|latenc)",
                       G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

Subject file_subject(const char *text) {
    static GOnce once = G_ONCE_INIT;
    if (g_regex_match(g_once(&once, compile_other_times, NULL), text, 0, NULL))
        return SUBJECT_UNKNOWN;
    return text_names_hub(text) ? SUBJECT_INFERENCE : SUBJECT_UNKNOWN;
}

static gpointer compile_other_hardware(gpointer unused) {
    (void)unused;
    return g_regex_new(
        "\\b(desktop|laptop|pc|workstation|host|colab|cuda|tensorrt|geforce|radeon|jetson|xeon|"
        "ryzen|epyc|mac(book|os)?|iphone|ipad|raspberry|rubik|radxa|rockchip|x86|[ahv]100|t4|"
        "[rg]tx ?[0-9]*|apple m[0-9]|core i[3579]|pixel [0-9]+a?|galaxy [a-z][0-9]+)\\b",
        G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
}

bool text_names_other_hardware(const char *text) {
    static GOnce once = G_ONCE_INIT;
    return g_regex_match(g_once(&once, compile_other_hardware, NULL), text, 0, NULL) &&
           !device_in_text(text);
}
