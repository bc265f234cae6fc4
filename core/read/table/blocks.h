// Blocks of "key: value" in a log or a note. Goals and settings are written so too, so a block is a
// job only with a time, and an id of its own or that of the job just waited for.
#pragma once

#include "core/read/table/extractor.h"

// A Caption for each line such as "Model: otter". The document owns them.
GPtrArray *blocks_find_models(Document *document);

void blocks_read(Reading *reading, Whole *whole, GHashTable *devices, const Document *document,
                 const GPtrArray *lines);
