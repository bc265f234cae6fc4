#include "core/read/table/heading.h"

#include "core/read/naming.h"
#include "core/read/words.h"

#define DESCRIBES                                                                                  \
    { .describes = true }
#define FIGURE                                                                                     \
    { .is_figure = true }
#define DURATION                                                                                   \
    { .is_duration = true, .is_figure = true }
#define TIME_BY(statistic)                                                                         \
    { false, true, true, true, statistic }

const HoldsTraits HOLDS[HOLDS_COUNT] = {
    [HOLDS_NAME] = DESCRIBES,
    [HOLDS_COMPONENT] = DESCRIBES,
    [HOLDS_DEVICE] = DESCRIBES,
    [HOLDS_OS] = DESCRIBES,
    [HOLDS_CHIPSET] = DESCRIBES,
    [HOLDS_RUNTIME] = DESCRIBES,
    [HOLDS_PRECISION] = DESCRIBES,
    [HOLDS_OPTIONS] = DESCRIBES,
    [HOLDS_COMPILE_OPTIONS] = DESCRIBES,
    [HOLDS_DATE] = DESCRIBES,
    [HOLDS_INPUTS] = DESCRIBES,
    [HOLDS_STATISTIC] = DESCRIBES,
    [HOLDS_TIME_UNIT] = DESCRIBES,
    [HOLDS_KIND] = DESCRIBES,
    [HOLDS_VERSION] = DESCRIBES,
    [HOLDS_TIME] = TIME_BY(STATISTIC_UNSTATED),
    [HOLDS_BEST] = TIME_BY(STATISTIC_BEST),
    [HOLDS_MEDIAN] = TIME_BY(STATISTIC_MEDIAN),
    [HOLDS_MEAN] = TIME_BY(STATISTIC_MEAN),
    [HOLDS_P95] = DURATION,
    [HOLDS_FIRST_LOAD] = DURATION,
    [HOLDS_WARM_LOAD] = DURATION,
    [HOLDS_MEMORY] = FIGURE,
    [HOLDS_MEMORY_LOW] = FIGURE,
    [HOLDS_MEMORY_HIGH] = FIGURE,
    [HOLDS_NPU_LAYERS] = FIGURE,
    [HOLDS_GPU_LAYERS] = FIGURE,
    [HOLDS_CPU_LAYERS] = FIGURE,
    [HOLDS_TOKEN_RATE] = FIGURE,
    [HOLDS_PREFILL_RATE] = FIGURE,
    [HOLDS_METRIC_VALUE] = FIGURE,
    [HOLDS_ACCURACY] = FIGURE,
    [HOLDS_VARIANT] = FIGURE,
};

// A heading fits a rule if it has one of the rule's words, and no word that the rule does not
// allow. So "target_latency_ms" is no time, without a list of everything that is not one.
typedef struct {
    Holds holds;
    int rank;
    const char *needs, *allows;
} HeadingRule;

#define TIME_WORDS                                                                                 \
    "time latency inf estimated estimate est on device npu htp reported measured profiled "        \
    "profiler per run"
// These narrow an inference time, but do not make one: "warm_ms" is a load.
#define TIME_QUALIFIERS "warm steady state chip hardware profile call frame image"
#define MEMORY_WORDS "peak memory mem ram usage estimated est inference infer range on device"
#define LAYER_WORDS                                                                                \
    "layers layer node nodes ops op operators count counts on num n by compute unit units "        \
    "placement operator breakdown split"
#define LOAD_WORDS "load loading time app init"
#define SCORE_WORDS "val validation test eval on device 1 5 10 50 95 0 pct percent db"
#define PROFILE_WORDS "profile profiling prof"
#define ID_WORDS "id ids url link ref"

// Objects under these keys are only parts of the one around them.
#define CONTAINERS                                                                                 \
    "result results metrics summary profile profiles perf performance data stats timing timings "  \
    "measured measurement measurements hardware job jobs meta metadata info config settings "      \
    "params parameters args raw execution report benchmark benchmarks environment env details "    \
    "links urls ids models variants runs stages"

// The first that fits wins.
static const HeadingRule HEADING_RULES[] = {
    {HOLDS_TIME, 3, "inference infer", TIME_WORDS " " TIME_QUALIFIERS},
    {HOLDS_TIME, 2, "latency", TIME_WORDS " " TIME_QUALIFIERS},
    {HOLDS_NPU_LAYERS, 1, "npu", LAYER_WORDS " hexagon delegation delegated"},
    {HOLDS_GPU_LAYERS, 1, "gpu", LAYER_WORDS},
    {HOLDS_CPU_LAYERS, 1, "cpu", LAYER_WORDS},
    {HOLDS_JOB, 4, PROFILE_WORDS, "job jobs " ID_WORDS},
    {HOLDS_JOB, 3, "inference", "job jobs " ID_WORDS},
    {HOLDS_JOB, 2, "job jobs jobid", ID_WORDS},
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
    {HOLDS_DATE, 1, "date timestamp datetime recorded created submitted measured profiled",
     "at on utc iso job"},
    {HOLDS_INPUTS, 1, "input inputs shape shapes", "spec specs size"},
    {HOLDS_STATISTIC, 1, "stat statistic", "latency"},
    {HOLDS_KIND, 1, "kind type step", "job"},
    {HOLDS_STATUS, 3, "status state outcome", "profile job code"},
    {HOLDS_STATUS, 2, "status state outcome", "inference job code"},
    {HOLDS_STATUS, 1, "code", "profile job"},
    {HOLDS_SUCCESS, 1, "success ok succeeded", "profile job status"},
    {HOLDS_ERROR, 1, "error failure", "message msg reason profile job"},
    {HOLDS_MESSAGE, 1, "message reason", "status profile job"},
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
     "accuracy acc recall top1 top5 map map50 miou iou psnr ssim wer cer f1 perplexity ppl "
     "bleu dice",
     SCORE_WORDS " top score"},
    {HOLDS_ACCURACY, 1, "top", SCORE_WORDS},
    {HOLDS_METRIC_VALUE, 1, "metric accuracy", "value"},
    {HOLDS_VERSION, 1, "version versions",
     "qairt qnn sdk tflite litert onnx runtime ort tool client"},
    {HOLDS_VERSION, 1, "qairt", "sdk"},
    {HOLDS_PARTS, 1, CONTAINERS, ""},
};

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

static const char FILLERS[] = "ai hub aihub qai qaihub workbench qualcomm in the of";

// An unknown heading with one of these words is over the labels of runs, which differ in any log.
static const char LABEL_WORDS[] =
    "run measurement trial attempt repeat rep round index idx no row seed day "
    "night week commit sha rev revision branch "
    "tag build pr author user owner by at note notes comment "
    "comments remark remarks description checkpoint "
    "uuid url verdict trained";

// One with these is over a figure, and if that is a time, it is no inference time.
#define OTHER_FIGURES                                                                              \
    "load loading compile compilation init ttft token first cold warmup wall total sum std stdev " \
    "stddev variance cv "                                                                          \
    "max p90 p99 fps throughput speedup delta change diff ratio gap vs score loss cycles memory "  \
    "mem temp temperature "                                                                        \
    "target budget expected published baseline reference cpu gpu host local desktop preprocess "   \
    "postprocess"

// These tell variants apart wherever they stand.
static const char KEY_WORDS[] = "batch resolution imgsz seq";

static bool fits(const Words *words, const char *needs, const char *allows) {
    bool has_needed = false;
    for (const Word *word = words->at; word < words->at + words->count; word++)
        if (text_is_among(word->text, needs))
            has_needed = true;
        else if (!text_is_among(word->text, allows))
            return false;
    return has_needed;
}

static void split_key(Words *words, const char *english) {
    words_split(words, english);
    words_drop(words, FILLERS);
}

static bool key_fits(const char *key, const char *needs, const char *allows) {
    Words words;
    split_key(&words, key);
    return fits(&words, needs, allows);
}

// Takes the statistics out of the words, in their order.
static void take_statistics(Heading *heading, Words *words) {
    for (guint i = 0; i < words->count && heading->statistic_count < MOST_STATISTICS;) {
        const char *word = words->at[i].text;
        Holds holds = HOLDS_NOTHING;
        for (size_t k = 0; k < G_N_ELEMENTS(STATISTICS); k++)
            holds = text_is_among(word, STATISTICS[k].words) ? STATISTICS[k].holds : holds;
        // AI Hub's estimate is its best run, and a slash sets it beside another statistic.
        bool has_slash = *text_skip_spaces(words->at[i].end) == '/' ||
                         (heading->statistic_count && words->at[i].start[-1] == '/');
        if (has_slash && text_after(word, "estimate"))
            holds = HOLDS_BEST;
        if (holds || (heading->statistic_count && text_is_among(word, "max std p90 p99"))) {
            // "median_p50" says one thing twice.
            guint count = heading->statistic_count;
            if (!holds || !count || heading->statistics[count - 1] != holds)
                heading->statistics[heading->statistic_count++] = holds;
            words_remove(words, i, 1);
        } else {
            i++;
        }
    }
}

// "ms", "min_ms" and "npu_ms" say little, but nothing else. "time_s" is as often the job's length.
static int rank_as_time(const Words *words, const Heading *heading) {
    for (const HeadingRule *rule = HEADING_RULES; rule->holds == HOLDS_TIME; rule++)
        if (fits(words, rule->needs, rule->allows))
            return rule->rank;
    if (fits(words, "chip npu htp", TIME_WORDS " call") && words_among(words, "time"))
        return 1;
    bool is_fine_unit = text_same(heading->unit, "ms") || text_same(heading->unit, "us");
    return (is_fine_unit || (heading->statistic_count && !heading->unit)) &&
           words_among(words, TIME_WORDS) + (is_fine_unit && words_among(words, "runs")) ==
               words->count;
}

static Heading read_words(Words words) {
    Heading heading = {0};
    for (size_t i = 0; !heading.unit && i < G_N_ELEMENTS(UNITS); i++)
        heading.unit = words_drop(&words, UNITS[i].words) ? UNITS[i].unit : NULL;
    Heading time = heading;
    Words plain = words;
    take_statistics(&time, &plain);
    time.holds = time.statistic_count == 1 ? time.statistics[0] : HOLDS_TIME;
    if ((time.rank = rank_as_time(&plain, &time)))
        return time;
    for (size_t i = 0; !heading.holds && i < G_N_ELEMENTS(HEADING_RULES); i++)
        if (fits(&words, HEADING_RULES[i].needs, HEADING_RULES[i].allows))
            heading = (Heading){NULL, HEADING_RULES[i].holds, HEADING_RULES[i].rank, heading.unit};
    return heading;
}

// Moves to `label` the devices, runtimes, precisions and parts. "image" in "latency per image" is
// none.
static void take_label(Words *words, GString *label) {
    for (guint i = 0; i < words->count;) {
        const Word *word = words->at + i;
        Clue clue = words_clue(words, i);
        if (!clue.value && (!text_parts(word->text) || (i && g_str_equal(word[-1].text, "per")))) {
            i++;
            continue;
        }
        g_string_append_printf(label, "%s%s", label->len ? " " : "",
                               text_or(clue.value, word->text));
        words_remove(words, i, clue.length);
    }
}

// In "profile_front", what is left beside the words for a profile job is a label too.
static void take_label_of_job(Words *words, GString *label) {
    for (guint i = 0; i < words->count;)
        if (text_is_among(words->at[i].text, CONTAINERS " " ID_WORDS " " PROFILE_WORDS)) {
            i++;
        } else {
            g_string_append_printf(label, "%s%s", label->len ? " " : "", words->at[i].text);
            words_remove(words, i, 1);
        }
}

// A remark does not change what "Model (w8a16)" or "Top-1, ImageNet val" is. It may change
// "Latency (desktop)" or "Top-1 (paper)".
static Heading read_without_remark(const char *english) {
    const char *remark = english + strcspn(english, "(,");
    g_autofree char *start = g_strndup(english, (size_t)(remark - english));
    Words words;
    split_key(&words, start);
    Heading heading = read_words(words);
    bool names_data =
        text_has_word(remark,
                      "val validation test dataset imagenet net coco voc librispeech speech") &&
        !text_has_word(remark,
                       "paper published original baseline reference local unquantized fp32 float");
    bool is_harmless = heading.holds == HOLDS_ACCURACY
                           ? names_data
                           : heading.holds == HOLDS_NAME || heading.holds == HOLDS_COMPONENT;
    return is_harmless ? heading : (Heading){0};
}

static Heading read_key(Headings *headings, const char *english) {
    Words words;
    split_key(&words, english);
    Heading plain = read_words(words);
    if (plain.holds && !text_parts(english))
        return plain;
    g_autoptr(GString) label = g_string_new(NULL);
    take_label(&words, label);
    Heading heading = read_words(words);
    if (words_among(&words, "htp") == words.count) {
        heading = (Heading){.holds = HOLDS_VARIANT};
    } else if (!heading.holds && !heading.unit && words_among(&words, PROFILE_WORDS)) {
        take_label_of_job(&words, label);
        heading = (Heading){.holds = HOLDS_JOB, .rank = 1};
    }
    if (!label->len || !heading.holds || HOLDS[heading.holds].describes)
        heading = plain.holds || !strpbrk(english, "(,") ? plain : read_without_remark(english);
    else
        heading.label = g_string_chunk_insert(headings->strings, label->str);
    heading.unit = text_or(heading.unit, plain.unit);
    return heading;
}

Step step_of_word(const char *word) {
    if (text_is_among(word, PROFILE_WORDS " profiles profiled"))
        return STEP_PROFILE;
    if (text_is_among(word, "inference infer"))
        return STEP_MINOR;
    return text_is_among(
               word, "compile compilation quantize quantise quantization quantisation quant upload")
               ? STEP_OTHER
               : STEP_UNSAID;
}

// "link_job" is a link job, but "job link" is a job's link, and "link" alone may be either.
static Step step_of_key(const Words *words) {
    Step step = STEP_UNSAID;
    if (words->count && g_str_equal(words->at[0].text, "link"))
        step = words->count > 1 && !words_among(words, "to") ? STEP_OTHER : STEP_MINOR;
    for (guint i = 0; i < words->count && step != STEP_PROFILE; i++)
        step = step_of_word(words->at[i].text) ? step_of_word(words->at[i].text) : step;
    return step;
}

// "Inference/s" is a rate, but "Time/s" is a time in seconds. "NPU %" is a share, and no count.
static bool is_rate(const Heading *heading, const char *english) {
    const char *per = text_or(strrchr(english, '/'), strcasestr(english, "per"));
    if (heading->holds == HOLDS_NPU_LAYERS || heading->holds == HOLDS_GPU_LAYERS ||
        heading->holds == HOLDS_CPU_LAYERS)
        return strchr(english, '%') != NULL;
    return text_same(heading->unit, "s") && per && text_has_word(per, "s sec secs seconds") &&
           (heading->holds
                ? HOLDS[heading->holds].is_duration && !text_has_word(english, "time latency load")
                : true);
}

bool key_is_goal(const char *key) {
    return key_fits(
        key,
        "target targets budget budgets limit limits goal goals requirement requirements "
        "expected sla slas threshold thresholds",
        "latency time inference ms performance perf max");
}

#define CHANGE_WORDS "change delta diff difference speedup improvement reduction ratio"

// An inner key means what it does after the outer one's words, as in "device.name". Failing that it
// keeps its own meaning, unless the outer one is a figure, a goal or a step that is no profile job.
static Heading read_inner_key(Headings *headings, const Heading *outer, const char *english,
                              Step step) {
    if (outer->step == STEP_OTHER && step != STEP_PROFILE)
        return (Heading){0};
    if (outer->holds == HOLDS_VERSION)
        return (Heading){.holds = HOLDS_VERSION, .rank = 1};
    g_autofree char *joined = g_strjoin(" ", outer->words, english, NULL);
    Heading heading = read_key(headings, *outer->words ? joined : english);
    if (!heading.holds && *outer->words && !HOLDS[outer->holds].is_figure && !outer->is_aside)
        heading = read_key(headings, english);
    if (outer->holds == HOLDS_JOB && key_fits(english, "id ids url ref", ""))
        heading = (Heading){.holds = HOLDS_JOB, .rank = 2};
    // A time among settings is a wish, and a plain "time" of a job is how long the job took.
    bool is_wish =
        text_has_word(outer->field, "config settings environment env params parameters args");
    bool is_length = heading.holds == HOLDS_TIME && heading.rank == 1 &&
                     text_has_only_words(outer->field, "job meta metadata info");
    return HOLDS[heading.holds].is_duration && (is_wish || is_length)
               ? (Heading){.unit = heading.unit}
               : heading;
}

static void describe_field(Heading *heading, const Words *words) {
    bool is_other_figure = words_among(words, OTHER_FIGURES) > 0;
    heading->may_be_time = (!heading->holds || heading->holds == HOLDS_PARTS) && !heading->use &&
                           !is_other_figure && !heading->step;
    if (heading->use)
        return;
    if (heading->unit || is_other_figure || (HOLDS[heading->holds].is_figure && !heading->label) ||
        words_among(words, "latency time inference"))
        heading->use = USE_NOTE;
    else if (words_among(words, LABEL_WORDS) || fits(words, "id", ""))
        heading->use = USE_LABEL;
    else if (fits(words, KEY_WORDS, "size len length input"))
        heading->use = USE_KEY;
}

static Heading *heading_new(Headings *headings, const Heading *outer, const char *key) {
    g_autofree char *text = outer ? g_strconcat(outer->text, ".", key, NULL) : g_strdup(key);
    const char *setting = given_key_of(headings->reads, text);
    g_autofree char *english = key_in_english(text_or(setting, key));
    g_autofree char *field = field_key(outer && *outer->words && !outer->step ? text : key);
    const char *use = given_use_of(headings->reads, field);
    Words words;
    split_key(&words, english);
    Step step = step_of_key(&words);
    Heading heading = outer && !setting ? read_inner_key(headings, outer, english, step)
                                        : read_key(headings, english);
    bool is_of_other_times = headings->subject == SUBJECT_OTHER_TIMES &&
                             HOLDS[heading.holds].is_time && heading.rank == 1;
    if (is_rate(&heading, english))
        heading = (Heading){0};
    else if (!setting && (is_of_other_times || (use && HOLDS[heading.holds].is_figure)))
        heading = (Heading){.unit = heading.unit};
    heading.text =
        heading.holds ? g_intern_string(text) : g_string_chunk_insert(headings->strings, text);
    heading.rank = setting ? RANK_OF_SETTINGS : heading.rank;
    heading.step = step || !outer ? step : outer->step;
    heading.field = g_string_chunk_insert(headings->strings, field);
    heading.use = use;
    heading.is_keyed = text_same(use, USE_KEY);
    heading.setting = setting;
    heading.is_aside = key_is_goal(english) || fits(&words, CHANGE_WORDS, "latency time ms");
    describe_field(&heading, &words);
    bool adds_nothing = heading.label || words_among(&words, CONTAINERS) == words.count;
    heading.words = adds_nothing ? "" : g_string_chunk_insert(headings->strings, english);
    return g_memdup2(&heading, sizeof heading);
}

static void heading_free(gpointer heading) {
    g_clear_pointer(&((Heading *)heading)->inner, g_hash_table_unref);
    g_free(heading);
}

const Heading *heading_find(Headings *headings, const Heading *outer, const char *key) {
    GHashTable **known_keys = outer ? &((Heading *)outer)->inner : &headings->outermost;
    if (!*known_keys)
        *known_keys = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, heading_free);
    Heading *heading = g_hash_table_lookup(*known_keys, key);
    if (!heading)
        g_hash_table_insert(*known_keys, g_string_chunk_insert(headings->strings, key),
                            heading = heading_new(headings, outer, key));
    return heading;
}

Headings headings_new(GPtrArray *reads, Subject subject) {
    return (Headings){.subject = subject, reads, g_string_chunk_new(1024)};
}

void headings_clear(Headings *headings) {
    g_clear_pointer(&headings->outermost, g_hash_table_unref);
    g_ptr_array_unref(headings->reads);
    g_string_chunk_free(headings->strings);
}

bool label_is_derived(const char *label) {
    g_autofree char *english = g_str_is_ascii(label) ? NULL : key_in_english(label);
    label = text_or(english, label);
    const char *versus = strstr(label, " vs");
    Label start = label_printf(
        "%.*s", (int)MIN(strcspn(label, "("), versus ? (size_t)(versus - label) : G_MAXINT), label);
    return key_fits(start.text,
                    "total totals subtotal sum average avg mean median geomean overall end target "
                    "budget goal " CHANGE_WORDS,
                    "grand weighted geometric all models pipeline time latency ms to");
}

bool label_is_other_stage(const char *label) {
    return key_fits(
        label,
        "preprocess preprocessing postprocess postprocessing pre post load loading compile "
        "compilation init initialization startup warmup",
        "process processing first cold warm subsequent app model time times ms");
}

bool heading_check_setting(const Setting *setting, GError **error) {
    const char *key = setting->key;
    if (g_str_equal(key, "role"))
        return text_is_among(setting->value, "jobs quotes") ||
               fail(error, ERROR_USAGE, "role is jobs or quotes");
    g_auto(Headings) headings = headings_new(g_ptr_array_new(), SUBJECT_UNKNOWN);
    const Heading *heading = heading_find(&headings, NULL, key);
    if (HOLDS[heading->holds].is_duration && !heading->unit)
        return fail(error, ERROR_USAGE, "\"%s\" needs a unit, as in %s_ms", key, key);
    return text_is_among(key, USE_KEY " " USE_NOTE) || text_same(heading->use, USE_KEY) ||
           (heading->holds && heading->holds != HOLDS_PARTS && !heading->label) ||
           fail(error, ERROR_USAGE,
                "no field \"%s\"; there are key, note, role, name, component, precision, device, "
                "runtime, job, "
                "date, status, best_ms, median_ms, mean_ms, accuracy and more",
                key);
}
