// What was profiled, where and how: the fields by which jobs pair and form series.
#pragma once

#include <stdbool.h>

#include "core/base/key.h"

typedef struct {
    const char *name, *component, *precision, *device, *runtime;
    guint context_length; // language models only
    bool only_component;  // the file has no other component
    bool precision_inferred;
    bool name_from_path;
} Identity;

// From strict to lenient. Each of the later rules allows for a change of name in perf.yaml.
typedef enum {
    MATCH_EXACT,
    MATCH_RENAMED,       // NAME_quantized became NAME's w8a8; an only component may be renamed
    MATCH_QNN_AS_DLC,    // and qnn became qnn_dlc
    MATCH_QNN_AS_BINARY, // or else qnn_context_binary
} MatchRule;

Key identity_key(const Identity *identity, MatchRule rule);

// Lower case, and under today's name: "torchscript_onnx_tflite" is "tflite".
char *runtime_name(const char *spelling);

// Under today's name: "int8" is "w8a8".
const char *precision_name(const char *spelling);

// Whether `text` starts with a job id that no further letter or digit extends.
bool job_id_at(const char *text);

// The id in the first ".../jobs/ID" of `text`, or NULL.
const char *job_id_in_url(const char *text);

enum { JOB_ID_LENGTH = 9 };

// "trocr · decoder": the name, and the component where it says more.
char *identity_model(const Identity *identity);

// "trocr · decoder · float · Samsung Galaxy S24 · tflite"
char *identity_title(const Identity *identity);
