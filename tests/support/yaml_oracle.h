// libyaml's own parser, as the judge of the tree that hubdiff builds from its tokens.
#pragma once

#include <stdbool.h>

// Both refuse the text, or both read the same from it. Returns whether it was read.
bool assert_yaml_agrees(const char *text);
