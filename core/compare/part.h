// An encoder is no alternative to a decoder: both are shipped.
#pragma once

#include "core/report/report.h"

// In people's own files a component may also be a variant, so there only words can tell.
bool reports_are_other_parts(const Report *a, const Report *b);
