#pragma once

#include "workspace/format.hpp"

namespace formats::gothic {

/// `--tree`.
Parameter tree_parameter();

void dump_summary_text(const Job& job, const Input& input, Sink& out);
void dump_summary_json(const Job& job, const Input& input, JsonWriter& json);

} // namespace formats::gothic
