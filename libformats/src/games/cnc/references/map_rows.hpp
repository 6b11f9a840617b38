#pragma once

#include "codecs/ini/document.hpp"
#include "games/cnc/engine.hpp"
#include "games/cnc/rules/kind.hpp"

#include <string_view>
#include <vector>

namespace formats::cnc {

/// An item of a line in a map or an AI file that is a type's ID.
struct NameInRow {
    const ini::Entry* entry = nullptr;
    std::string_view name;
    Kind kind = Kind::abstract;
};

/// By schemas/cnc/map-rows.tsv, in the order of the file.
std::vector<NameInRow> names_in_rows(const ini::Document& document, Engine engine);

/// Whether a table cell such as `ts ra2` holds the engine, or one that it extends.
bool is_for_engine(std::string_view engines, Engine engine);

} // namespace formats::cnc
