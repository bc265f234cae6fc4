// The words of a key, a heading, a label or a path. Only whole words are ever matched.
#pragma once

#include "core/report/report.h"

typedef struct {
    const char *start, *end;
    char text[32]; // in lower case
} Word;

// A text with more words than these is prose, and the rest are dropped.
enum { MOST_WORDS = 32 };

typedef struct {
    Word at[MOST_WORDS];
    guint count;
} Words;

void words_split(Words *words, const char *text);
void words_remove(Words *words, guint first, guint count);

// A list is words parted by spaces. Both return how many of the words are in it.
guint words_among(const Words *words, const char *list);
guint words_drop(Words *words, const char *list);

bool text_has_word(const char *text, const char *list);
bool text_has_only_words(const char *text, const char *list);

// Many models have an encoder or a detector, so such a word names none. A bit for each part.
typedef guint ModelParts;

// These two accept NULL. "text_encoder" is a part and no more, but "whisper_encoder" is more.
ModelParts text_parts(const char *text);
bool text_is_part(const char *text);
// How many of its words are neither parts nor in the list.
guint text_count_beyond_parts(const char *text, const char *list);

// A regular expression over bytes. It is compiled at its first use, on any thread.
typedef struct {
    const char *source;
    GRegex *regex;
} Pattern;

const GRegex *pattern_regex(Pattern *pattern);
bool text_matches(const char *text, Pattern *pattern);

// A run of words that is a device, a runtime or a precision.
typedef struct {
    Property property;
    const char *value; // NULL if there is none
    guint length;
} Clue;

// The longest clue that starts at one word. It may borrow from the words.
Clue words_clue(const Words *words, guint first);

// Parts the words of "inferenceTimeMs", and translates common Chinese and Korean ones.
char *key_in_english(const char *key);
