#pragma once

#include "workspace/format.hpp"

namespace formats::gothic {

void dump_summary_text(const DumpJob& job, const Input& input, Sink& out);
void dump_summary_json(const DumpJob& job, const Input& input, JsonWriter& json);

} // namespace formats::gothic
