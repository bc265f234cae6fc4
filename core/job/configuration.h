// When two jobs have one configuration.
#pragma once

#include "core/report/runtime.h"

// Equal, or one is as much as its format can tell: a page says "qnn" for qnn_dlc too.
bool runtimes_agree(const Report *a, const Report *b);

// A configuration in the form in which it is compared. Its texts are interned, so they are equal
// when their pointers are; one that is not known is NULL.
typedef struct {
    const char *model, *component, *precision, *device, *runtime, *compute_unit, *keys;
    guint context_length;
    const char *base_model; // see model_without_quantized
    const char *hardware;   // the same for a proxy and its board
} PlainConfiguration;

// Without `with_name`, its model is not known.
PlainConfiguration configuration_plain(const Configuration *config, bool with_name);
const char *configuration_plain_model(const Configuration *config);
// Appends "trocr|decoder|float|samsung galaxy s24|tflite||0": equal for one configuration.
void configuration_append_key(GString *key, const Configuration *config, bool with_name);
char *configuration_key(const Configuration *config);
bool plain_same_but_for_device(const PlainConfiguration *a, const PlainConfiguration *b);
bool configurations_same(const Configuration *a, const Configuration *b);

// The model that a "NAME_quantized" folder of ai-hub-models became. Interned.
const char *model_without_quantized(const char *plain_model);

// Its component, unless the name says as much.
const char *configuration_component(const Configuration *config);
// "trocr · decoder": the name, and whatever else is needed to say which model it is.
char *configuration_model(const Configuration *config);
// "npu 4096 · threads 4": its compute unit, its context length and its keys. Mostly empty.
char *configuration_variant(const Configuration *config);
// "trocr · decoder · float · Samsung Galaxy S24 · tflite"
char *configuration_title(const Configuration *config);
// "Galaxy S24", for where room is short.
const char *device_without_maker(const char *device);
