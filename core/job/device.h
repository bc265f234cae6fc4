// The devices that AI Hub has or had, and the ways in which people spell them.
#pragma once

#include <stdbool.h>

// The device's name on AI Hub for "S24", "galaxy-s24" or "Samsung Galaxy S24 (Family)", or NULL.
const char *device_find(const char *spelling);

// The longest name of a device in running text, as AI Hub spells it. NULL if there is none, or if
// the text names several.
const char *device_in_text(const char *text);

// One name for a chipset's proxy and its board, and for all spellings of one device, also with a
// remark such as "(Android 14)".
const char *device_hardware(const char *spelling);

// The same device, however it is spelled. Each accepts NULL, which equals only NULL.
bool devices_same(const char *a, const char *b);
