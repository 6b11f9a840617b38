#pragma once

#include "workspace/format.hpp"

// `dump --links`: the trigger graph of a world, or the part of it around `--id`.
namespace formats::gothic {

void dump_links_text(const DumpJob& job, const Input& input, Sink& out);
void dump_links_json(const DumpJob& job, const Input& input, JsonWriter& json);
void dump_links_dot(const DumpJob& job, const Input& input, Sink& out);

} // namespace formats::gothic
