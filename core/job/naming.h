// Gives a job a short name, and infers from its path what its file does not say.
#pragma once

#include "core/report/report.h"

// `path` goes no higher than the top of the repository. Its first `root_length` bytes are the file
// or folder that the user gave.
void report_learn_from_path(Report *report, const char *path, size_t root_length);
// The label of a row, or the key of an object, names a model or else a variant of it.
void report_learn_from_label(Report *report, const char *label);
// A heading names a model only if it is short, and the job has no name.
// `depth` is 1 for an outermost heading.
void report_learn_from_heading(Report *report, const char *heading, guint depth);

// "otter", of "C:\models\otter.onnx". Any other name is kept whole.
char *name_shorten(const char *name);

// False for "profile_1", "results" and the client's "job_ID_optimized_tflite".
bool name_is_usable(const char *name);
// "OtterNet" and "yolo11" are, but "Step 2" and "Next try" are not.
bool name_is_spelled_like_a_model(const char *text);

// "resnet_18" is a stem of 6 bytes and the number 18. Without a number, all of a name is its stem.
typedef struct {
    size_t stem_length;
    guint64 number;
} NumberedName;

NumberedName name_split_number(const char *name);
