#pragma once

#include "workspace/format.hpp"

// The facts of a haunt that need no guessed formula.
namespace formats::arma {

void dump_text(const DumpJob& job, const Input& input, Sink& out);
void dump_json(const DumpJob& job, const Input& input, JsonWriter& json);

} // namespace formats::arma
