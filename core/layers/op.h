// What a layer does.
#pragma once

#include "core/report/report.h"

typedef enum {
    OP_OTHER,
    OP_HEAVY,      // a convolution or a matrix product, where a model's time belongs
    OP_CONVERSION, // between precisions
    OP_CLAMP,      // quantizing adds these, but models also have their own
    OP_TRANSPOSE,
} OpKind;

// From the name where the type is only a piece of the name, as on QNN.
Label layer_op(const Layer *layer);
OpKind op_kind(const char *op);
