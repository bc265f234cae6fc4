#include "tui/style/glyph.h"

static const struct {
    gunichar character;
    const char *ascii;
} STAND_INS[] = {
    {L'–', "-"},    {L'−', "-"},  {L'‑', "-"}, {L'×', "x"}, {L'÷', "/"}, {L'µ', "u"}, {L'μ', "u"},
    {L'→', "->"},   {L'←', "<-"}, {L'·', "|"}, {L'…', "~"}, {L'▾', "v"}, {L'▸', ">"}, {L'│', "|"},
    {L'─', "-"},    {L'┌', "+"},  {L'┐', "+"}, {L'└', "+"}, {L'┘', "+"}, {L'┤', "+"}, {L'┃', "#"},
    {L'●', "o"},    {L'◆', "@"},  {L'▲', "^"}, {L'▁', "_"}, {L'▂', "."}, {L'▃', ","}, {L'▄', "-"},
    {L'▅', "="},    {L'▆', "+"},  {L'▇', "*"}, {L'█', "#"}, {L'▏', "|"}, {L'▎', "|"}, {L'▍', "|"},
    {L'▌', "|"},    {L'▋', "#"},  {L'▊', "#"}, {L'▉', "#"}, {L'★', "*"}, {L'≈', "~"}, {L'®', "(R)"},
    {L'™', "(TM)"},
};

static bool ascii_only;

void glyphs_use_ascii(bool ascii) {
    ascii_only = ascii;
}

bool glyph_is_control(gunichar character) {
    GUnicodeType type = g_unichar_type(character);
    // Format characters include those that reverse the text after them.
    return type == G_UNICODE_CONTROL || type == G_UNICODE_FORMAT ||
           type == G_UNICODE_LINE_SEPARATOR || type == G_UNICODE_PARAGRAPH_SEPARATOR ||
           type == G_UNICODE_UNASSIGNED;
}

int glyph_width(gunichar character) {
    if (character < 0x300)
        return 1;
    return g_unichar_iszerowidth(character) ? 0 : 1 + (g_unichar_iswide(character) != 0);
}

static void append_character(GString *out, gunichar character) {
    if (!ascii_only && !glyph_is_control(character)) {
        g_string_append_unichar(out, character);
        return;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(STAND_INS); i++)
        if (STAND_INS[i].character == character) {
            g_string_append(out, STAND_INS[i].ascii);
            return;
        }
    g_string_append_printf(out, character < 0x80 ? "\\x%02x" : "\\u%04x", character);
}

void glyphs_append(GString *out, const char *text) {
    while (*text) {
        const char *start = text;
        while (g_ascii_isprint(*text))
            text++;
        g_string_append_len(out, start, text - start);
        if (!*text)
            break;
        gunichar character = g_utf8_get_char_validated(text, -1);
        if (g_unichar_validate(character)) {
            append_character(out, character);
            text = g_utf8_next_char(text);
        } else {
            g_string_append_printf(out, "\\x%02x", (guchar)*text++);
        }
    }
}
