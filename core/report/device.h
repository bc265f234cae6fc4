// The devices that AI Hub has or had, and the ways in which people spell them.
#pragma once

#include <stdbool.h>

// The device's name on AI Hub for "S24", "galaxy-s24" or "Samsung Galaxy S24 (Family)", or NULL.
const char *device_find(const char *spelling);

// The longest name of a device in running text, as AI Hub spells it. NULL if there is none, or if
// the text names several.
const char *device_in_text(const char *text);

// It names several.
bool text_names_devices(const char *text);

// One name for a chipset's proxy and its board, and for all spellings of one device, also with a
// remark such as "(Android 14)".
const char *device_hardware(const char *spelling);

// The same device, however it is spelled. Each accepts NULL, which equals only NULL.
bool devices_same(const char *a, const char *b);

// The device that "Samsung Galxy S24" or "Samsung Galaxy S24 5G" may be meant for; or NULL.
const char *device_meant(const char *spelling);

// The device's name on AI Hub if it has one, also for "S24 (Android 14)"; else the spelling.
const char *device_name(const char *spelling);

// "Snapdragon 8 Gen 3" for "S24". NULL if it is not known.
const char *device_chipset(const char *spelling);

// perf.yaml may list another device's jobs under its name.
bool device_may_borrow(const char *spelling);
