// What the text around a table says of its jobs. All of it is inferred.
#pragma once

#include "core/read/naming.h"
#include "core/read/table/record.h"

enum { MOST_HEADINGS = 8 };

typedef struct {
    const char *headings[MOST_HEADINGS + 1]; // the nearest first, and then NULL
    Clues clues;                             // the nearest of each kind
    bool name_is_sure; // a "Model:" line gave it, or it is spelled like a model

    const char *other_hardware; // text that names another machine, nearer than any device
    const char *far_device;     // the file's only one, for a job that shows it ran on AI Hub
    bool names_hub;             // the text just above does
    Subject subject;
    const char *unit; // of bare times
} Around;

// What a file says that may hold for any of its tables.
typedef struct {
    const char *text;
    GPtrArray *model_lines; // a Caption for each line "Model: NAME", with the name as its text
    const char *device;
    Subject subject;
    bool is_studied;
} Whole;

// `corner` is the first cell of the header, which in a matrix says what the cells are.
void around_read(Around *around, Whole *whole, const Caption *caption, const char *corner,
                 guint line);

bool text_names_hub(const char *text);

// It names a machine such as "Desktop RTX 4090", and no single device of AI Hub's.
bool text_names_other_hardware(const char *text);
