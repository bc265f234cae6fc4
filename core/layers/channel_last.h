// The compile options that spare a model the transposes at its inputs and outputs.
#pragma once

#include "core/report/report.h"

// A sentence with the options, ready to paste as far as the report names the tensors.
char *channel_last_advice(const Report *report);
