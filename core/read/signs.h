// Whether a file that cannot be read has anything to do with AI Hub. If not, it is no problem.
#pragma once

#include <glib.h>
#include <stdbool.h>

// Accepts any bytes. It sees through UTF-16.
bool bytes_show_sign_of_hub(const char *bytes, size_t length);
bool text_shows_sign_of_hub(const char *text);

// For a file whose content cannot be had at all.
bool path_shows_sign_of_hub(const char *path);
