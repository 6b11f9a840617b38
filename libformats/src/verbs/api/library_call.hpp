#pragma once

#include "verbs/invocation.hpp"

#include <formats/options.hpp>

namespace formats {

/// An invocation for a program that links the library, and so has no use for printed output.
struct LibraryCall {
    LibraryCall(std::vector<std::string> paths, const Options& options);

    Sink unused_output;
    Invocation call;
};

} // namespace formats
