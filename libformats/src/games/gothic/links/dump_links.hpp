#pragma once

#include "workspace/format.hpp"

// `dump --links`: the trigger graph of a world, or the part of it around `--id`.
namespace formats::gothic {

Parameter links_parameter();
bool wants_links(const Job& job);

/// Text for people, or Graphviz for `--format dot`.
void dump_links_text(const Job& job, const Input& input, Sink& out);
void dump_links_json(const Job& job, const Input& input, JsonWriter& json);

} // namespace formats::gothic
