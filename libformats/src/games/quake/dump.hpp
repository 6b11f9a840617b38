#pragma once

#include "workspace/format.hpp"

namespace formats::quake {

void dump_text(const DumpJob& job, const Input& input, Sink& out);
void dump_json(const DumpJob& job, const Input& input, JsonWriter& json);

} // namespace formats::quake
