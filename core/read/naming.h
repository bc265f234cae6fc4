// What a label, a heading or a path says of a job: its model, device, precision and runtime.
#pragma once

#include "core/report/report.h"

// Many models have these, so they name none.
#define SIZE_WORDS "nano tiny small base medium large xl"

// A number after one of these is part of the name: "llama_part_2".
#define NUMBERED_WORDS "part split layer block stage chunk of batch seq"

// The field that has the heading above a table, where that names no model.
#define SECTION_FIELD "section"

// Parts a file from a heading, in what a job without a name is called.
#define PLACE_MARK " › "

// Each text is empty if there is no such clue.
typedef struct {
    Label facts[PROPERTY_JOB + 1]; // by property
    char name[200];                // what is left, if it can be a name
} Clues;

void clues_in_label(Clues *clues, const char *label);
void clues_in_heading(Clues *clues, const char *text);

// Offers the report the precision, the device and the runtime.
void report_take_clues(Report *report, const Clues *clues, Origin origin);

// Cuts a model's path to its stem, and decides whether the report's own name is one.
void report_settle_name(Report *report);

// `path` goes no higher than the top of the repository. Its first `root_length` bytes are the file
// or folder that the user gave. A job that is still without a name is called by its place.
void report_learn_from_path(Report *report, const char *path, size_t root_length);

// The length of "otter" in "otter_retry" or "otter (rerun 2)".
size_t name_length_without_retry(const char *name);

// "otter", of "C:\models\otter.onnx". Any other name is kept whole.
char *name_shorten(const char *name);

// The client's "job_ID_optimized_tflite", which changes with every compile.
bool name_is_default(const char *name);

// False for that, and for "profile_1" and "results".
bool name_is_usable(const char *name);

// "OtterNet" and "yolo11" are, but "Step 2" and "Next try" are not.
bool name_is_spelled_like_a_model(const char *text);
