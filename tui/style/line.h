// Styled text. Whatever is added to a Line is made safe to show, so a Line is always safe.
#pragma once

#include "tui/style/role.h"
#include <glib.h>
#include <stdbool.h>

typedef struct {
    GString *text;
    GString *roles; // a Role for each byte
    int width;      // in terminal cells
} Line;

// Where text that is too long loses characters.
typedef enum {
    CUT_END,
    CUT_MIDDLE,
    CUT_DEVICE,    // the maker at its start or, if it has one, the bracket at its end
    CUT_UNCHANGED, // wherever leaves its highlighted part in sight
    CUT_SIDES,     // the same, from each side of "a → b"
} Cut;

Line *line_new(void);
void line_free(Line *line);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Line, line_free)
GPtrArray *line_list_new(void);
// Adds an empty Line to a list, and returns it.
Line *line_list_add(GPtrArray *lines);
void line_clear(Line *line);

// NULL adds nothing.
void line_add(Line *line, Role role, const char *text);
void line_addf(Line *line, Role role, const char *format, ...) G_GNUC_PRINTF(3, 4);
// Adds `text`, if any, as the next item of a list such as "a · b · c".
void line_add_item(Line *line, Role role, const char *text);
void line_repeat(Line *line, Role role, const char *text, int times);
void line_pad_to(Line *line, int width);
void line_append(Line *line, const Line *more);
void line_append_cut(Line *line, const Line *more, int width, Cut cut);
void line_trim(Line *line);

// Adds the line to `lines`, broken at spaces to fit.
void line_wrap(GPtrArray *lines, const Line *line, int indent, int width);

static inline Role line_role(const Line *line, size_t at) {
    return (Role)line->roles->str[at];
}

// Where the run of one role that starts at `at` ends.
size_t line_run_end(const Line *line, size_t at);
