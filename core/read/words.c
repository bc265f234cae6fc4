#include "core/read/words.h"

#include "core/report/device.h"
#include "core/report/runtime.h"

// Where one spelling starts another, the longer comes first.
static const struct {
    const char *english, *spellings;
} TRANSLATIONS[] = {
    {"model", "模型 모델"},
    {"component", "组件 組件 模块"},
    {"name", "名称 이름"},
    {"device", "设备 設備 机型 디바이스 기기"},
    {"chipset", "芯片 칩셋"},
    {"precision", "精度 정밀도"},
    {"runtime", "运行时 런타임"},
    {"compile", "编译 編譯 컴파일"},
    {"quantization", "量化 양자화"},
    {"profile", "测速 性能分析 프로파일"},
    {"inference", "推理 推論 추론"},
    {"job", "任务 作业 작업"},
    {"id", "编号"},
    {"link", "链接 링크"},
    {"status", "状态 상태"},
    {"date", "日期 날짜"},
    {"latency", "延迟 延遲 延时 时延 지연"},
    {"time", "耗时 时间 時間 시간"},
    {"mean", "平均值 平均 均值 평균"},
    {"total", "合计 合計 总计 總計 합계"},
    {"median", "中位数 中位 중앙값"},
    {"min", "最小值 最小 最快 최소"},
    {"peak", "峰值"},
    {"memory", "内存 메모리"},
    {"layers", "层数 레이어"},
    {"accuracy", "准确率 정확도"},
    {"ms", "毫秒"},
    {"us", "微秒"},
};

static bool is_in_word(const char *at) {
    if ((guchar)*at < 0x80)
        return g_ascii_isalnum(*at) || *at == '+';
    return g_unichar_isalnum(g_utf8_get_char_validated(at, -1));
}

// Reads the next word, and moves `text` past it.
static bool scan_word(const char **text, Word *word) {
    const char *at = *text;
    while (*at && !is_in_word(at))
        at++;
    *word = (Word){at};
    while (is_in_word(at))
        at = g_utf8_next_char(at);
    for (size_t i = 0; word->start + i < at && i + 1 < sizeof word->text; i++)
        word->text[i] = g_ascii_tolower(word->start[i]);
    *text = word->end = at;
    return at > word->start;
}

void words_split(Words *words, const char *text) {
    for (words->count = 0; words->count < MOST_WORDS && scan_word(&text, words->at + words->count);)
        words->count++;
}

void words_remove(Words *words, guint first, guint count) {
    words->count -= count;
    memmove(words->at + first, words->at + first + count, (words->count - first) * sizeof(Word));
}

guint words_among(const Words *words, const char *list) {
    guint count = 0;
    for (guint i = 0; i < words->count; i++)
        count += text_is_among(words->at[i].text, list);
    return count;
}

guint words_drop(Words *words, const char *list) {
    guint before = words->count;
    for (guint i = before; i-- > 0;)
        if (text_is_among(words->at[i].text, list))
            words_remove(words, i, 1);
    return before - words->count;
}

bool text_has_word(const char *text, const char *list) {
    for (Word word; scan_word(&text, &word);)
        if (text_is_among(word.text, list))
            return true;
    return false;
}

bool text_has_only_words(const char *text, const char *list) {
    for (Word word; scan_word(&text, &word);)
        if (!text_is_among(word.text, list))
            return false;
    return true;
}

ModelParts text_parts(const char *text) {
    static const char *const PARTS[] = {"encoder enc", "decoder dec",  "image img vision",
                                        "text txt",    "detector det", "recognizer rec",
                                        "landmark"};
    ModelParts parts = 0;
    for (Word word; text && scan_word(&text, &word);)
        for (size_t i = 0; i < G_N_ELEMENTS(PARTS); i++)
            parts |= (ModelParts)text_is_among(word.text, PARTS[i]) << i;
    return parts;
}

guint text_count_beyond_parts(const char *text, const char *list) {
    guint count = 0;
    for (Word word; scan_word(&text, &word);)
        count += !text_parts(word.text) && !text_is_among(word.text, list);
    return count;
}

bool text_is_part(const char *text) {
    return text_parts(text) && !text_count_beyond_parts(text, "model");
}

const GRegex *pattern_regex(Pattern *pattern) {
    if (g_once_init_enter(&pattern->regex)) {
        GRegex *regex = g_regex_new(pattern->source, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
        // Some versions of GLib finish compiling at the first match, without a lock.
        g_regex_match(regex, "", 0, NULL);
        g_once_init_leave(&pattern->regex, regex);
    }
    return pattern->regex;
}

bool text_matches(const char *text, Pattern *pattern) {
    return g_regex_match(pattern_regex(pattern), text, 0, NULL);
}

Clue words_clue(const Words *words, guint first) {
    enum { LONGEST_CLUE = 7 };
    const Word *word = words->at + first;
    Clue clue = {PROPERTY_PRECISION, is_precision(word->text) ? word->text : NULL, 1};
    Label run = {""};
    for (guint count = 1; count <= MIN(LONGEST_CLUE, words->count - first); count++) {
        g_strlcat(run.text, word[count - 1].text, sizeof run.text);
        bool is_family = count > 1 && clue.value && g_str_equal(word[count - 1].text, "family");
        const char *device = device_find(run.text),
                   *found = device ? device : runtime_find(run.text);
        if (found)
            clue = (Clue){device ? PROPERTY_DEVICE : PROPERTY_RUNTIME, found, count};
        clue.length += is_family && clue.length == count - 1;
    }
    return clue;
}

// Chinese has no spaces, so its words are found wherever they start.
static const char *translate(const char **text) {
    for (size_t i = 0; (guchar) * *text >= 0x80 && i < G_N_ELEMENTS(TRANSLATIONS); i++)
        for (const char *spelling = TRANSLATIONS[i].spellings; *spelling;) {
            size_t length = strcspn(spelling, " ");
            if (strncmp(*text, spelling, length) == 0) {
                *text += length;
                return TRANSLATIONS[i].english;
            }
            spelling = text_skip_spaces(spelling + length);
        }
    return NULL;
}

char *key_in_english(const char *key) {
    GString *english = g_string_new(NULL);
    for (guint letters = 0; *key;) {
        const char *word = translate(&key);
        if (word) {
            g_string_append_printf(english, " %s ", word);
            continue;
        }
        // A capital starts a word in "inferenceTimeMs", but not in "mAP" or "MiB".
        if (letters > 2 && g_ascii_isupper(*key) && !g_ascii_isupper(key[-1]) &&
            !g_ascii_isdigit(key[1])) {
            g_string_append_c(english, ' ');
            letters = 0;
        }
        letters = g_ascii_isalnum(*key) ? letters + 1 : 0;
        g_string_append_c(english, *key++);
    }
    return g_string_free(english, FALSE);
}
