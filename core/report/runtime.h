// The runtimes and precisions that a model is built for, and the ways in which people spell them.
#pragma once

#include "core/report/report.h"

// Lower case, and under today's name: "torchscript_onnx_tflite" is "tflite".
char *runtime_name(const char *spelling);
// The same for a spelling that is known to mean a runtime, else NULL.
const char *runtime_find(const char *spelling);
// Under today's name: "int8" is "w8a8". Accepts NULL.
const char *precision_name(const char *spelling);
// Whether a word in lower case is a precision, such as "fp16" or "w4a16".
bool is_precision(const char *word);

// "int8" or "int16" when the layers convert to such a type, else NULL.
const char *layers_infer_precision(const GArray *layers);
