#include "codecs/zengin/layouts/layouts.hpp"

#include "base/embedded.hpp"
#include "base/io/paths.hpp"
#include "base/text/byte_scan.hpp"
#include "base/text/table_reader.hpp"
#include "base/text/text.hpp"
#include "codecs/zengin/layouts/layout_table.hpp"

#include <algorithm>

namespace formats::zengin {

std::string_view to_string(Game game) {
    return game_names[static_cast<std::size_t>(game)];
}

std::optional<Game> parse_game(std::string_view name) {
    for (const Game game : {Game::gothic1, Game::gothic2}) {
        if (equal_any_case(name, to_string(game))) {
            return game;
        }
    }
    return std::nullopt;
}

std::vector<std::string> FieldLayout::bit_names() const {
    constexpr std::size_t bits = 8;
    std::vector<std::string> all;
    for (std::size_t bit = 0; bit < bits; ++bit) {
        all.push_back(bit < names.size() ? std::string(names[bit]) : fmt::format("bit{}", bit));
    }
    return all;
}

bool FieldLayout::has_numbered_key(std::string_view key) const {
    return key.size() > name.size() && key.starts_with(name) &&
           std::all_of(key.begin() + static_cast<std::ptrdiff_t>(name.size()), key.end(), is_digit);
}

const FieldLayout* ClassLayout::field(std::string_view key) const {
    std::size_t cursor = 0;
    return field(key, false, cursor);
}

const FieldLayout* ClassLayout::field(std::string_view key, bool is_object, std::size_t& cursor) const {
    for (std::size_t tried = 0; tried < fields.size(); ++tried) {
        if (cursor >= fields.size()) {
            cursor = 0;
        }
        const FieldLayout* candidate = fields[cursor++];
        if ((candidate->type == Type::object) == is_object &&
            (candidate->is_numbered ? candidate->has_key(key) : same_bytes(candidate->name, key))) {
            return candidate;
        }
    }
    return nullptr;
}

Layouts::Layouts(std::vector<Source> user_tables) : tables_(std::move(user_tables)) {
    tables_.insert(tables_.begin(), embedded_file("zengin/classes.tsv"));
    for (const Source& table : tables_) {
        LayoutTableReader(*this, table).read();
    }
}

const ClassLayout* Layouts::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? nullptr : found->second;
}

const ClassLayout* Layouts::nearest(std::string_view chain) const {
    while (!chain.empty()) {
        const std::string_view name = first_of_chain(chain);
        if (const ClassLayout* layout = find(name); layout != nullptr && !layout->is_section) {
            return layout;
        }
        chain.remove_prefix(std::min(name.size() + 1, chain.size()));
    }
    return nullptr;
}

const ClassLayout* Layouts::section(std::string_view name) const {
    const ClassLayout* layout = find(name);
    return layout != nullptr && layout->is_section ? layout : nullptr;
}

const ClassLayout* Layouts::visual_for(std::string_view file) const {
    const std::string extension = to_upper(extension_of(file));
    for (const ClassLayout& layout : classes_) {
        if (std::find(layout.extensions.begin(), layout.extensions.end(), extension) !=
            layout.extensions.end()) {
            return &layout;
        }
    }
    return nullptr;
}

std::vector<std::string> Layouts::class_names() const {
    std::vector<std::string> names;
    for (const ClassLayout& layout : classes_) {
        if (!layout.is_section) {
            names.emplace_back(layout.name);
        }
    }
    return names;
}

std::shared_ptr<const Layouts> built_in_layouts() {
    static const auto layouts = std::make_shared<const Layouts>();
    return layouts;
}

bool LayoutVisitor::is_stored(const FieldLayout& field, const Dialect& dialect) {
    if (!field.is_in(dialect)) {
        return false;
    }
    if (field.condition.empty()) {
        return true;
    }
    const bool is_inverted = field.condition.starts_with('!');
    const auto value = static_cast<std::uint32_t>(number(field.condition.substr(is_inverted ? 1 : 0)));
    return ((value & field.mask) != 0) != is_inverted;
}

bool LayoutVisitor::walk(const ClassLayout& layout, const Dialect& dialect) {
    const auto& fields = layout.fields;
    for (std::size_t first = 0, end = 0; first < fields.size(); first = end) {
        const std::string_view count = fields[first]->count;
        end = first + 1;
        while (!count.empty() && end < fields.size() && fields[end]->count == count) {
            ++end;
        }
        const bool is_group = !count.empty() && fields[first]->is_in(dialect);
        const std::int32_t rows = is_group ? number(count) : 1;
        bool has_visited = true;
        for (std::int32_t row = 0; row < rows && has_visited; ++row) {
            has_visited = false;
            for (std::size_t i = first; i < end; ++i) {
                if (!is_stored(*fields[i], dialect)) {
                    continue;
                }
                has_visited = true;
                if (!visit(*fields[i], static_cast<std::uint32_t>(row))) {
                    return false;
                }
            }
        }
    }
    return true;
}

} // namespace formats::zengin
