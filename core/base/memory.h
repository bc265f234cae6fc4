// Memory for large tables.
#pragma once

#include <stddef.h>

// Says that all of a block is about to be written. The system then maps its pages in one go, which
// takes half as long as a fault for each.
void memory_will_fill(void *block, size_t size);
