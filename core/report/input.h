// The size of input tensors.
#pragma once

#include "core/report/report.h"

// False for a negative dimension, or for more elements than can be counted exactly.
bool input_shape_possible(const Input *input);

// NaN when the dtype or a dimension is not known.
double input_bytes(const Input *input);
double inputs_bytes(const GArray *inputs);

// "float32[1,8,578,32]"
char *input_spec(const Input *input);
