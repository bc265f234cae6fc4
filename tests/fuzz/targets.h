// What the fuzzer feeds. The tests replay tests/fuzz/cases/NAME through the same functions.
#pragma once

#include <glib.h>

typedef struct {
    const char *name;
    void (*run)(GBytes *input, const char *path);
    const char *path; // the file that a reader takes the input for
} FuzzTarget;

// Ends with a row of zeros.
extern const FuzzTarget FUZZ_TARGETS[];
