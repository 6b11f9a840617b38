#pragma once

#include "workspace/format.hpp"

namespace formats::quake {

void dump_text(const Job& job, const Input& input, Sink& out);
void dump_json(const Job& job, const Input& input, JsonWriter& json);

} // namespace formats::quake
