// What the objects around a profile say about whose it is.
#pragma once

#include "core/read/json_formats.h"

// What the enclosing objects have said so far. Inner objects override outer ones.
typedef struct {
    const char *job_id, *name, *component, *device, *os, *runtime, *precision, *options, *status;
    const char *key; // the nearest key that could be a name, as in {"resnet": {...}}
    const cJSON *layers, *layers_beside; // those that apply, and those of the enclosing object
    bool aside; // under a key such as "target" or "compile", where times are of something else
} Context;

// What `object` says by itself, and what is known once it is entered.
Context context_of(const cJSON *object);
Context context_enter(Context context, const cJSON *object);

Report *context_add_report(const Context *context, Reading *reading);
