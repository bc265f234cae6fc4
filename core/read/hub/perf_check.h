// A slip of the hand in YAML often leaves it valid, with jobs where no layout looks for them.
#pragma once

#include "core/read/syntax/yaml_tree.h"

// Fails at a key that comes twice, or at a job's figure in a map that was not marked as read.
bool perf_check(const YamlNode *parent, GError **error);
