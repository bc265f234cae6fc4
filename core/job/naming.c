#include "core/job/naming.h"

#include "core/job/configuration.h"
#include "core/job/device.h"
#include "core/report/path_name.h"

// These say what a file is, and are dropped from the end of a name: "otter_profile_raw".
static const char FILE_WORDS[] = "profile profiles profiling profiled result results raw report "
                                 "reports summary run runs log logs metrics benchmark benchmarks "
                                 "bench perf stats job jobs detail details";
// A name made of these and the words above alone is no name.
static const char VAGUE_WORDS[] =
    "ai aihub all archive artifacts baseline before after build ci compiled current data day dlc "
    "doc docs eval evidence experiment experiments export history hub index inference json latency "
    "latest measurements model models new nightly notes old optimized out output outputs "
    "performance qai qaihub qualcomm readme sdk src test tests tmp trial try v week workbench "
    "graphs validation validated verified";
// Headings also have these.
static const char HEADING_WORDS[] =
    "on for of the with and in at by vs via device devices npu hardware measured real "
    "results result performance latency inference benchmark benchmarks profiling profile qualcomm "
    "ai hub snapdragon physical model comparison summary overview evaluation numbers table key "
    "final what was we re rerun reruns retest retested remeasured again first second third next "
    "last previous update updated follow up fix fixed cloud farm cross precision precisions "
    "silicon statistical statistics distribution headline id";
// A number after one of these is part of the name: "llama_part_2".
static const char NUMBERED_WORDS[] = "part split layer block stage chunk of batch seq";

// A number after one of these, or after a word for a file, counts runs: "otter_trial_2".
static const char COUNTED_WORDS[] =
    "attempt day iter iteration night rep repeat round take test trial try week";

typedef enum { CLUE_NONE, CLUE_DEVICE, CLUE_RUNTIME, CLUE_PRECISION, CLUE_JOB, CLUE_COUNT } Clue;

typedef struct {
    const char *start, *end;
    Label lower;
    Clue clue;
    const char *value; // of a device or a runtime, as hubdiff spells it
} Word;

static bool is_in_word(char byte) {
    return g_ascii_isalnum(byte) || byte == '+' || (guchar)byte >= 0x80;
}

static GArray *split_words(const char *text) {
    GArray *words = ARRAY_OF(Word);
    for (const char *at = text; *at;) {
        Word word = {at};
        for (size_t length = 0; is_in_word(*at); at++)
            if (length + 1 < sizeof word.lower.text)
                word.lower.text[length++] = g_ascii_tolower(*at);
        word.end = at;
        if (at > word.start)
            g_array_append_val(words, word);
        else
            at++;
    }
    return words;
}

static bool is_number(const char *word) {
    return !word[strspn(word, "0123456789")];
}

// "run8" counts as "run".
static bool is_among_numbered(const char *word, const char *list) {
    size_t letters = strcspn(word, "0123456789");
    Label start;
    g_strlcpy(start.text, word, MIN(letters + 1, sizeof start.text));
    return is_number(word + letters) && text_is_among(start.text, list);
}

// A commit's id or a timestamp.
static bool is_stamp(const char *word) {
    size_t length = strlen(word);
    return length >= 6 && strspn(word, "0123456789abcdef") == length && strpbrk(word, "0123456789");
}

static bool says_nothing(const char *word) {
    return is_number(word) || is_stamp(word) || job_id_is_plain_at(word) || runtime_find(word) ||
           is_among_numbered(word, FILE_WORDS) || is_among_numbered(word, VAGUE_WORDS);
}

bool name_is_usable(const char *name) {
    if (!name || (g_str_has_prefix(name, "job_") && job_id_at(name + strlen("job_"))))
        return false;
    g_autofree char *undated = path_without_dates(name);
    g_autoptr(GArray) words = split_words(undated);
    FOR_EACH (const Word, word, words)
        if (!says_nothing(word->lower.text))
            return true;
    return false;
}

char *name_shorten(const char *name) {
    g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
    bool shortened = false;
    for (char *dot = NULL; (dot = strrchr(path, '.')) && dot > path_base(path) &&
                           text_is_among(dot + 1, "onnx tflite dlc bin pt pt2 pth so zip aimet");) {
        *dot = '\0';
        shortened = true;
    }
    // "otter/model.onnx" is named by its folder.
    for (char *slash = NULL; shortened && !name_is_usable(path_base(path)) &&
                             (slash = strrchr(path, '/')) && slash > path;)
        *slash = '\0';
    return g_strdup(shortened ? path_base(path) : name);
}

// Marks the longest run of words from `first` on that is a clue. Returns how many words it has.
static guint mark_clue(GArray *words, guint first) {
    enum { MOST_WORDS = 7 };
    Word *word = &g_array_index(words, Word, first);
    // In "job_ID_optimized" and "compile_ID", the id is that of the compile job.
    bool is_compile = text_after(word->end, "_optimized") ||
                      (first && text_after(word[-1].lower.text, "compile"));
    bool is_job = job_id_is_plain_at(word->start) ||
                  (job_id_at(word->start) && text_after(word->end, "_results"));
    Clue clue = is_job && !is_compile ? CLUE_JOB : CLUE_NONE;
    clue = is_precision(word->lower.text) ? CLUE_PRECISION : clue;
    const char *value = NULL;
    guint length = 1;
    Label run = {""};
    for (guint count = 1; count <= MIN(MOST_WORDS, words->len - first); count++) {
        g_strlcat(run.text, word[count - 1].lower.text, sizeof run.text);
        const char *device = device_find(run.text),
                   *found = device ? device : runtime_find(run.text);
        if (found) {
            clue = device ? CLUE_DEVICE : CLUE_RUNTIME;
            value = found;
            length = count;
        }
    }
    for (guint i = 0; i < length; i++) {
        word[i].clue = clue;
        word[i].value = value;
    }
    return length;
}

static const char *value_of(const Word *word) {
    return text_or(word->value, word->lower.text);
}

// A file's or a folder's name, a label or a heading.
typedef struct {
    char *text; // without its dates
    GArray *words;
    bool is_root; // the file or folder that the user gave, or one above it
} Phrase;

static Phrase phrase_new(const char *text) {
    char *undated = g_strdelimit(path_without_dates(text), "*", '_');
    Phrase phrase = {undated, split_words(undated)};
    for (guint i = 0; i < phrase.words->len;)
        i += mark_clue(phrase.words, i);
    return phrase;
}

static void phrase_clear(Phrase *phrase) {
    g_array_unref(phrase->words);
    g_free(phrase->text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Phrase, phrase_clear)

// Two clues of one kind, as in "fp32_vs_int8", are none. Of two ids the last is the job's own.
static const char *find_clue(const Phrase *phrase, Clue clue) {
    const char *found = NULL;
    FOR_EACH (const Word, word, phrase->words) {
        if (word->clue == clue && found && clue != CLUE_JOB &&
            !text_same(precision_name(found), precision_name(value_of(word))))
            return NULL;
        found = word->clue == clue ? value_of(word) : found;
    }
    return found;
}

static void take_clues(Report *report, const Phrase *phrase, bool is_stated) {
    Configuration *config = &report->config;
    const struct {
        const char **field;
        bool *inferred;
    } targets[CLUE_COUNT] = {
        [CLUE_DEVICE] = {&config->device, &config->device_inferred},
        [CLUE_RUNTIME] = {&config->runtime, &config->runtime_inferred},
        [CLUE_PRECISION] = {&config->precision, &config->precision_inferred},
        [CLUE_JOB] = {&report->job_id, &report->job_id_inferred},
    };
    for (Clue clue = CLUE_DEVICE; clue < CLUE_COUNT; clue++) {
        // What the layers suggest of the precision is less than a name says.
        bool is_open =
            !*targets[clue].field || (clue == CLUE_PRECISION && config->precision_from_layers);
        const char *value =
            is_open && (clue != CLUE_JOB || report->alone) ? find_clue(phrase, clue) : NULL;
        if (value) {
            *targets[clue].field = report_keep(report, value);
            *targets[clue].inferred = !is_stated;
            config->precision_from_layers &= clue != CLUE_PRECISION;
        }
    }
}

// The report says the same in a field of its own, so its name need not.
static bool is_said(const Report *report, const Word *word) {
    const Configuration *config = &report->config;
    if (word->clue == CLUE_DEVICE)
        return text_same_plain(device_hardware(config->device), device_hardware(word->value));
    if (word->clue == CLUE_RUNTIME)
        return text_same(config->runtime, word->value);
    return word->clue == CLUE_JOB ||
           (word->clue == CLUE_PRECISION &&
            text_same(precision_name(config->precision), precision_name(value_of(word))));
}

// A short number that is no part of a name for certain, as it is in "llama_part_2" and "v1.5".
static bool may_count(const GArray *words, guint index) {
    const Word *word = &g_array_index(words, Word, index);
    return index && is_number(word->lower.text) && strlen(word->lower.text) <= 2 &&
           !strchr(" .", word->start[-1]) && !text_is_among(word[-1].lower.text, NUMBERED_WORDS);
}

// One of the three parts of the client's time of day.
static bool is_in_clock(const GArray *words, guint index) {
    guint in_a_row = 0;
    for (guint i = MAX(index, 3) - 2; i < MIN(words->len, index + 3) && in_a_row < 3; i++) {
        const char *text = g_array_index(words, Word, i).lower.text;
        in_a_row = is_number(text) && strlen(text) == 2 ? in_a_row + 1 : 0;
    }
    return in_a_row == 3;
}

// "resnet_18" is a name, so a number counts runs only where something shows that it does: it
// follows a date, a bracket or a word that has already ended the name.
static bool is_counter(const GArray *words, guint index) {
    const Word *word = &g_array_index(words, Word, index);
    if (index && is_in_clock(words, index))
        return true;
    if (!may_count(words, index))
        return false;
    const char *before = word[-1].lower.text;
    return word->start - word[-1].end > 1 || word[-1].clue || is_stamp(before) ||
           is_among_numbered(before, FILE_WORDS) || text_is_among(before, COUNTED_WORDS);
}

// A dash or an emoji between spaces.
static bool is_ornament(const Word *word) {
    const char *text = word->lower.text;
    if ((guchar)*text < 0x80 || !g_utf8_validate(text, -1, NULL))
        return false;
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isalnum(g_utf8_get_char(text)))
            return false;
    return true;
}

// What is left of a phrase without the words that are about something else; NULL if that is no
// name.
static char *find_name(const Report *report, const Phrase *phrase, const char *other_words) {
    const GArray *words = phrase->words;
    guint end = words->len;
    for (; end > 0; end--) {
        const Word *word = &g_array_index(words, Word, end - 1);
        if (!is_said(report, word) && !is_stamp(word->lower.text) &&
            !is_among_numbered(word->lower.text, FILE_WORDS) && !is_counter(words, end - 1))
            break;
    }
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; i < end; i++) {
        const Word *word = &g_array_index(words, Word, i);
        const char *start = word->start - (name->len > 0);
        if (is_said(report, word) || is_stamp(word->lower.text) || is_ornament(word) ||
            text_is_among(word->lower.text, other_words) ||
            (!name->len && text_is_among(word->lower.text, FILE_WORDS)))
            continue;
        if (name->len)
            g_string_append_c(name, (char)(strchr("_-./", *start) ? *start : ' '));
        g_string_append_len(name, word->start, word->end - word->start);
    }
    bool is_default = g_str_has_prefix(phrase->text, "job_") && !name_is_usable(phrase->text);
    return !is_default && name_is_usable(name->str) ? g_strdup(name->str) : NULL;
}

// The length of "_18" at the end of a name, or 0.
static size_t number_length(const char *name) {
    size_t length = strlen(name), digits = 0;
    while (digits < length && g_ascii_isdigit(name[length - digits - 1]))
        digits++;
    bool is_set_off = digits && digits + 1 < length && strchr("_-", name[length - digits - 1]);
    return is_set_off ? digits + 1 : 0;
}

NumberedName name_split_number(const char *name) {
    size_t stem = strlen(name) - number_length(name);
    return (NumberedName){stem, name[stem] ? g_ascii_strtoull(name + stem + 1, NULL, 10) : 0};
}

static bool ends_in_possible_counter(const char *name) {
    g_autoptr(GArray) words = number_length(name) ? split_words(name) : NULL;
    return words && may_count(words, words->len - 1);
}

static void take_name(Report *report, const char *name, bool is_inferred) {
    report->target_model = text_or(report->target_model, report->config.name);
    report->config.name = report_keep(report, name);
    report->config.name_from_path = is_inferred;
    report->config.name_may_count = ends_in_possible_counter(name);
}

typedef struct {
    char *path;
    size_t root_length;
    GArray *parts; // Phrase, the nearest first
    char *stem;
} PathClues;

static PathClues *path_clues_new(const char *path, size_t root_length) {
    PathClues *clues = g_new(PathClues, 1);
    *clues = (PathClues){g_strdup(path), root_length, ARRAY_OF(Phrase), path_stem(path)};
    g_array_set_clear_func(clues->parts, (GDestroyNotify)phrase_clear);
    for (size_t end = strlen(path), start = 0; end > 0; end = start - (start > 0)) {
        for (start = end; start > 0 && path[start - 1] != '/';)
            start--;
        g_autofree char *folder = g_utf8_make_valid(path + start, (gssize)(end - start));
        Phrase part = phrase_new(path[end] ? folder : clues->stem);
        part.is_root = end <= root_length;
        g_array_append_val(clues->parts, part);
    }
    return clues;
}

static void path_clues_free(gpointer data) {
    PathClues *clues = data;
    g_free(clues->path);
    g_array_unref(clues->parts);
    g_free(clues->stem);
    g_free(clues);
}

// Each thread keeps the last, since the rows and the versions of a file are read in turn.
static const PathClues *clues_in(const char *path, size_t root_length) {
    static GPrivate latest = G_PRIVATE_INIT(path_clues_free);
    PathClues *clues = g_private_get(&latest);
    if (!clues || clues->root_length != root_length || !g_str_equal(clues->path, path))
        g_private_replace(&latest, clues = path_clues_new(path, root_length));
    return clues;
}

void report_learn_from_path(Report *report, const char *path, size_t root_length) {
    const PathClues *clues = clues_in(path, root_length);
    Configuration *config = &report->config;
    g_autofree char *brief =
        config->name && strchr(config->name, '.') ? name_shorten(config->name) : NULL;
    if (brief && !g_str_equal(brief, config->name))
        config->name = report_keep(report, brief);
    bool is_named = config->name_is_set || name_is_usable(config->name);
    FOR_EACH (const Phrase, part, clues->parts) {
        take_clues(report, part, false);
        g_autofree char *name = is_named ? NULL : find_name(report, part, "");
        if (name) {
            take_name(report, name, true);
            config->name_from_root = part->is_root;
            is_named = true;
        }
    }
    if (!config->name && *clues->stem)
        take_name(report, clues->stem, true);
    config->nameless = !is_named;
}

void report_learn_from_label(Report *report, const char *label) {
    enum { LONGEST_LABEL = 200 };
    if (strlen(label) > LONGEST_LABEL)
        return;
    Configuration *config = &report->config;
    g_auto(Phrase) phrase = phrase_new(label);
    take_clues(report, &phrase, true);
    if (!report->completed && *path_date(label).text)
        report->completed = report_keep(report, path_date(label).text);
    g_autofree char *name = find_name(report, &phrase, "family");
    bool has_name = name_is_usable(config->name);
    if (name && !has_name) {
        take_name(report, name, false);
        return;
    }
    // "baseline" is no model's name, but it does tell one variant from another.
    const char *variant =
        text_is_among(label, "baseline Baseline optimized Optimized") ? label : name;
    if (!variant ||
        (has_name && (strcasestr(config->name, variant) || text_same(config->component, variant))))
        return;
    g_autofree char *joined = g_strjoin(" ", variant, config->component, NULL);
    config->component = report_keep(report, joined);
    config->has_conditions |= ends_in_possible_counter(variant);
}

// False if these words are too many for a name, or none.
static bool take_short_name(Report *report, const Phrase *phrase) {
    enum { MOST_SPACES = 2 };
    g_autofree char *name = find_name(report, phrase, HEADING_WORDS);
    guint spaces = 0;
    for (const char *at = name; at && (at = strchr(at, ' ')); at++)
        spaces++;
    if (!name || spaces > MOST_SPACES || g_ascii_isdigit(*name))
        return false;
    take_name(report, name, true);
    return true;
}

// "OtterNet" of "2. OtterNet (MIT): for reference only".
static char *heading_lead(const char *heading) {
    static const char *const BREAKS[] = {" (", ": ", ", ", " - ", " – ", " — "};
    size_t number = strspn(heading, "0123456789.)");
    char *lead = g_strdup(heading[number] == ' ' ? heading + number + 1 : heading);
    for (size_t i = 0; i < G_N_ELEMENTS(BREAKS); i++)
        if (strstr(lead, BREAKS[i]))
            *strstr(lead, BREAKS[i]) = '\0';
    return lead;
}

bool name_is_spelled_like_a_model(const char *text) {
    for (const char *at = text; *at && at[1]; at++)
        if (g_ascii_isalpha(*at) && (g_ascii_isupper(at[1]) || g_ascii_isdigit(at[1]) ||
                                     at[1] == '_' || (at[1] == '-' && !g_ascii_islower(at[2]))))
            return true;
    return false;
}

static bool take_leading_name(Report *report, const char *heading) {
    g_autofree char *lead = heading_lead(heading);
    if (!name_is_spelled_like_a_model(lead))
        return false;
    g_auto(Phrase) phrase = phrase_new(lead);
    take_clues(report, &phrase, false);
    return take_short_name(report, &phrase);
}

void report_learn_from_heading(Report *report, const char *heading, guint depth) {
    enum { LONGEST_HEADING = 200 };
    if (strlen(heading) > LONGEST_HEADING)
        return;
    g_auto(Phrase) phrase = phrase_new(heading);
    take_clues(report, &phrase, false);
    Configuration *config = &report->config;
    if (name_is_usable(config->name) ||
        !(take_short_name(report, &phrase) || take_leading_name(report, heading)))
        return;
    config->heading_depth = (guint8)(name_is_spelled_like_a_model(config->name) ? 1 : depth);
}
