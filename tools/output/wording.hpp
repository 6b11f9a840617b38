#pragma once

// All that the commands take from libformats/src: helpers that word a message or tidy a path.
#include "base/io/paths.hpp"
#include "base/text/text.hpp"

#include <fmt/format.h>
