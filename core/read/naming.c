#include "core/read/naming.h"

#include "core/read/words.h"
#include "core/report/path_name.h"
#include "core/report/property.h"
#include "core/report/runtime.h"

// These mark another run of the same thing.
#define RETRY_WORDS "retry rerun redo again repeat retest"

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
    "graphs validation validated verified findings leaderboard deployment roadmap status state "
    "device runtime quantize compile " RETRY_WORDS;
// Headings also have these.
static const char HEADING_WORDS[] =
    "on for of the with and in at by per vs via device devices npu hardware measured real "
    "results result performance latency inference benchmark benchmarks profiling profile qualcomm "
    "ai hub snapdragon physical model comparison summary overview evaluation numbers table key "
    "final what was we re rerun reruns retest retested remeasured again first second third next "
    "last previous update updated follow up fix fixed cloud farm cross precision precisions "
    "silicon statistical statistics distribution headline id ids setup usage appendix progress "
    "todo verification published";
// A number after one of these, or after a word for a file, counts runs: "otter_trial_2".
static const char COUNTED_WORDS[] =
    "attempt day iter iteration night rep repeat round take test trial try week";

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

// A commit's id or a timestamp, but not a word and a size such as "face256".
static bool is_stamp(const char *word) {
    size_t length = strlen(word);
    return length >= 6 && strspn(word, "0123456789abcdef") == length &&
           strpbrk(word, G_CSET_DIGITS) && !is_among_numbered(word, "face facade cafe feed");
}

static bool says_nothing(const char *word) {
    return is_number(word) || is_stamp(word) || job_id_is_plain_at(word) || runtime_find(word) ||
           is_among_numbered(word, FILE_WORDS) || is_among_numbered(word, VAGUE_WORDS);
}

bool name_is_default(const char *name) {
    return g_str_has_prefix(name, "job_") && job_id_at(name + strlen("job_"));
}

bool name_is_usable(const char *name) {
    if (!name || name_is_default(name))
        return false;
    g_autofree char *undated = strstr(name, "20") ? path_without_dates(name) : NULL;
    Words words;
    words_split(&words, text_or(undated, name));
    for (guint i = 0; i < words.count; i++)
        if (!says_nothing(words.at[i].text))
            return true;
    return false;
}

size_t name_length_without_retry(const char *name) {
    Words words;
    words_split(&words, name);
    guint last = words.count - 1;
    if (words.count > 2 && is_number(words.at[last].text))
        last--;
    if (words.count < 2)
        return strlen(name);
    words.at[last].text[strcspn(words.at[last].text, G_CSET_DIGITS)] = '\0';
    return text_is_among(words.at[last].text, RETRY_WORDS) ? (size_t)(words.at[last - 1].end - name)
                                                           : strlen(name);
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

bool name_is_spelled_like_a_model(const char *text) {
    for (const char *at = text; *at && at[1]; at++)
        if (g_ascii_isalpha(*at) && (g_ascii_isupper(at[1]) || g_ascii_isdigit(at[1]) ||
                                     at[1] == '_' || (at[1] == '-' && !g_ascii_islower(at[2]))))
            return true;
    return false;
}

// The client's time of day, as in "otter_12.30.45".
static void drop_clock(Words *words) {
    enum { PARTS = 3 };
    guint count = 0;
    while (count + 1 < words->count && count < PARTS &&
           is_number(words->at[words->count - 1 - count].text) &&
           strlen(words->at[words->count - 1 - count].text) == 2)
        count++;
    words->count -= count == PARTS ? count : 0;
}

// "resnet_18" is a name, so a number counts runs only where something shows that it does: it
// follows a gap, which a date or a device left, or a word that has already ended the name.
static bool is_counter(const Words *words, guint index) {
    const Word *word = words->at + index;
    if (!index)
        return false;
    const char *before = word[-1].text;
    // "otter_profile_v2" is a version of the file, but "otter_v2" may be one of the model.
    if (!is_number(word->text))
        return is_among_numbered(word->text, "v") && is_among_numbered(before, FILE_WORDS);
    if (strlen(word->text) > 2 || strchr(" .", word->start[-1]) ||
        text_is_among(before, NUMBERED_WORDS))
        return false;
    return word->start - word[-1].end > 1 || is_stamp(before) ||
           is_among_numbered(before, FILE_WORDS) || text_is_among(before, COUNTED_WORDS);
}

// In "job_ID_optimized" and "compile_ID", the id is that of the compile job.
static bool is_own_job(const Words *words, guint index) {
    const Word *word = words->at + index;
    return (job_id_is_plain_at(word->start) ||
            (job_id_at(word->start) && text_after(word->end, "_results"))) &&
           !text_after(word->end, "_optimized") && !(index && text_after(word[-1].text, "compile"));
}

// Takes the clues out of the words. Two of one kind, as in "fp32_vs_int8", are none, and stay. Of
// two ids the last is the job's own.
static void take_clues(Clues *clues, Words *words) {
    bool contested[PROPERTY_JOB + 1] = {0};
    Clue found[MOST_WORDS] = {0};
    for (guint i = 0; i < words->count; i += found[i].length) {
        Clue clue = found[i] = is_own_job(words, i) ? (Clue){PROPERTY_JOB, words->at[i].text, 1}
                                                    : words_clue(words, i);
        char *held = clues->facts[clue.property].text;
        if (!clue.value)
            continue;
        contested[clue.property] |= *held && clue.property != PROPERTY_JOB &&
                                    !text_same(precision_name(held), precision_name(clue.value));
        g_strlcpy(held, clue.value, sizeof(Label));
    }
    for (guint i = words->count; i-- > 0;)
        if (found[i].value && contested[found[i].property])
            *clues->facts[found[i].property].text = '\0';
        else if (found[i].value)
            words_remove(words, i, found[i].length);
}

static void join_name(Clues *clues, Words *words) {
    drop_clock(words);
    while (words->count &&
           (is_counter(words, words->count - 1) || is_stamp(words->at[words->count - 1].text) ||
            is_among_numbered(words->at[words->count - 1].text, FILE_WORDS)))
        words->count--;
    g_autoptr(GString) name = g_string_new(NULL);
    for (const Word *word = words->at; word < words->at + words->count; word++) {
        if (is_stamp(word->text) || (!name->len && text_is_among(word->text, FILE_WORDS)))
            continue;
        if (name->len)
            g_string_append_c(name,
                              (char)(strchr("_-./", word->start[-1]) ? word->start[-1] : ' '));
        g_string_append_len(name, word->start, word->end - word->start);
    }
    if (name->len < sizeof clues->name && name_is_usable(name->str))
        g_strlcpy(clues->name, name->str, sizeof clues->name);
}

static void read_clues(Clues *clues, const char *text, const char *other_words) {
    g_autofree char *undated = g_strdelimit(path_without_dates(text), "*", '_');
    Words words;
    words_split(&words, undated);
    *clues = (Clues){0};
    take_clues(clues, &words);
    words_drop(&words, other_words);
    if (!name_is_default(text))
        join_name(clues, &words);
}

void clues_in_label(Clues *clues, const char *label) {
    g_autofree char *brief = name_shorten(label);
    read_clues(clues, brief, "");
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

// Plain words are a title, unless there is only one beside a size or a part: "Whisper tiny".
static bool heading_is_name(const char *name) {
    enum { MOST = 3 };
    Words words;
    words_split(&words, name);
    return *name && !g_ascii_isdigit(*name) &&
           (text_count_beyond_parts(name, SIZE_WORDS) == 1 ||
            (words.count <= MOST && name_is_spelled_like_a_model(name)));
}

// Models have Latin names, and Chinese or Korean words may follow one without a space.
static char *without_wide_letters(const char *text) {
    static Pattern wide = {"[\\xE3-\\xED][\\x80-\\xBF]{2}"};
    return g_regex_replace_literal(pattern_regex(&wide), text, -1, 0, " ", 0, NULL);
}

void clues_in_heading(Clues *clues, const char *text) {
    g_autofree char *heading = without_wide_letters(text);
    g_autofree char *lead = heading_lead(heading);
    Clues first;
    read_clues(&first, lead, HEADING_WORDS);
    read_clues(clues, heading, HEADING_WORDS);
    bool is_name = heading_is_name(first.name) &&
                   (name_is_spelled_like_a_model(first.name) ||
                    g_str_equal(first.name, clues->name) || !strchr(heading, ':'));
    g_strlcpy(clues->name, is_name ? first.name : "", sizeof clues->name);
}

void report_take_clues(Report *report, const Clues *clues, Origin origin) {
    for (origin.property = PROPERTY_PRECISION; origin.property <= PROPERTY_RUNTIME;
         origin.property++)
        report_offer(report, clues->facts[origin.property].text, origin);
}

// What a whole path says: of each kind, the nearest clue.
typedef struct {
    Clues clues;
    bool name_is_root;
    size_t root_length;
    char path[];
} PathClues;

static PathClues *path_clues_new(const char *path, size_t root_length) {
    PathClues *all = g_malloc0(sizeof *all + strlen(path) + 1);
    all->root_length = root_length;
    g_strlcpy(all->path, path, strlen(path) + 1);
    for (size_t end = strlen(path), start = 0; end > 0; end = start - (start > 0)) {
        for (start = end; start > 0 && path[start - 1] != '/';)
            start--;
        g_autofree char *part =
            path[end] ? g_utf8_make_valid(path + start, (gssize)(end - start)) : path_stem(path);
        Clues own;
        read_clues(&own, part, "");
        for (size_t i = 0; i < G_N_ELEMENTS(own.facts); i++)
            all->clues.facts[i] = *all->clues.facts[i].text ? all->clues.facts[i] : own.facts[i];
        if (!*all->clues.name) {
            g_strlcpy(all->clues.name, own.name, sizeof own.name);
            all->name_is_root = end <= root_length;
        }
    }
    return all;
}

// Each thread keeps the last, since the rows and the versions of a file are read in turn.
static const PathClues *clues_in_path(const char *path, size_t root_length) {
    static GPrivate latest = G_PRIVATE_INIT(g_free);
    PathClues *clues = g_private_get(&latest);
    if (!clues || clues->root_length != root_length || !g_str_equal(clues->path, path))
        g_private_replace(&latest, clues = path_clues_new(path, root_length));
    return clues;
}

void report_settle_name(Report *report) {
    Configuration *config = &report->config;
    g_autofree char *brief =
        config->name && strchr(config->name, '.') ? name_shorten(config->name) : NULL;
    if (brief && !g_str_equal(brief, config->name))
        config->name = report_keep(report, brief);
    config->nameless = !name_is_usable(config->name);
    if (config->nameless)
        report->details->target_model = text_or(report->details->target_model, config->name);
}

void report_learn_from_path(Report *report, const char *path, size_t root_length) {
    const PathClues *all = clues_in_path(path, root_length);
    report_take_clues(report, &all->clues, (Origin){.rank = RANK_INFERRED});
    if (report->alone)
        report_offer(report, all->clues.facts[PROPERTY_JOB].text,
                     (Origin){PROPERTY_JOB, RANK_INFERRED});
    if (report_offer(report, all->clues.name, (Origin){PROPERTY_NAME, RANK_INFERRED}))
        report->config.name_from_root = all->name_is_root;
    if (report->config.name)
        return;
    const Field *section = report_field(report, SECTION_FIELD);
    g_autofree char *place =
        section ? g_strconcat(path_base(path), PLACE_MARK, section->value, NULL) : path_stem(path);
    g_autofree char *valid = g_utf8_make_valid(place, -1);
    report_offer(report, valid, (Origin){PROPERTY_NAME, RANK_INFERRED});
    report->config.nameless = true;
}
