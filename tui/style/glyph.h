// What a character becomes on its way to a terminal.
#pragma once

#include <glib.h>
#include <stdbool.h>

// From now on, write ASCII only. Set once, before any text is made.
void glyphs_use_ascii(bool ascii);

// Whether a terminal or an editor could take it for an instruction.
bool glyph_is_control(gunichar character);
int glyph_width(gunichar character);

// Appends `text` with control codes and invalid bytes spelt out, as in \x1b.
void glyphs_append(GString *out, const char *text);
