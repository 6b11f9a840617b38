#pragma once

#include "workspace/format.hpp"

// A summary of an INI file and its mod, or with `--id` the effective values of some records.
namespace formats::cnc {

void dump_ini_text(const DumpJob& job, const Input& input, Sink& out);
void dump_ini_json(const DumpJob& job, const Input& input, JsonWriter& json);

} // namespace formats::cnc
