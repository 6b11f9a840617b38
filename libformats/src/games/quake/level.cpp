#include "games/quake/level.hpp"

#include "games/quake/brushes.hpp"
#include "games/quake/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

namespace formats::quake {

FileType file_type(const Format& format) {
    return static_cast<FileType>(std::ranges::find(format_names, format.name) - format_names.begin());
}

Level::Level(const Job& job, const Input& input)
    : document_(read_document(job.workspace.read(input.path), file_type(*input.format))),
      page_(document_.code_page(job.settings.code_page)) {
    if (document_.type != FileType::bsp) {
        lines_.emplace(document_.source);
    }
    std::unordered_map<std::string_view, std::size_t> uses;
    for (std::size_t slot = 0; slot < document_.entities.size(); ++slot) {
        const Entity& entity = document_.entities[slot];
        if (!is_save() || !document_.pairs_of(entity).empty()) {
            slots_.push_back(slot);
            ++uses[document_.value(entity, "targetname")];
        }
    }
    for (std::size_t record = 0; record < slots_.size(); ++record) {
        records_.push_back(describe(record, uses[value(record, "targetname")] == 1));
    }
    if (const auto& globals = document_.globals) {
        slots_.push_back(no_record);
        records_.push_back({.key = "globals",
                            .kinds = {"globals"},
                            .place = place(globals->text.begin, globals->text.begin + 1)});
    }
    make_keys_unique(records_);
}

const Entity& Level::entity(std::size_t record) const {
    return slots_[record] == no_record ? *document_.globals : document_.entities[slots_[record]];
}

std::string_view Level::value(std::size_t record, std::string_view key) const {
    return document_.value(entity(record), key);
}

Place Level::place(std::size_t begin, std::size_t end) const {
    return lines_ ? lines_->place(begin, end - begin) : binary_place(document_.source.path, begin);
}

Record Level::describe(std::size_t record, bool has_own_name) const {
    const Entity& block = entity(record);
    const std::string kind = text(value(record, "classname"));
    Record result{.id = text(value(record, "targetname")),
                  .kinds = {kind.empty() ? "entity" : kind},
                  .place = place(block.text.begin, block.text.begin + 1)};
    std::string where;
    if (const Pair* origin = document_.find(block, "origin")) {
        const Vector point = read_vector(document_.value(*origin));
        result.position = Vec3{point[0], point[1], point[2]};
        where = " at " + to_string(number_list(point));
    } else if (block.brushes.begin != block.brushes.end) {
        where = " at " + first_point(document_.brushes[block.brushes.begin].in(document_.source.bytes));
    } else if (value(record, "model").starts_with('*')) {
        where = " " + std::string(value(record, "model"));
    }
    // Entities of a save refer to each other by slot, so that is what they are known by.
    if (is_save()) {
        result.key = fmt::format("slot {}", slots_[record]);
        return result;
    }
    result.likeness = result.kinds.front() + (result.id.empty() ? "" : " " + result.id);
    if (has_own_name && !result.id.empty()) {
        result.key = result.id;
    } else {
        result.key = kind == "worldspawn" ? kind : result.likeness + text(where);
    }
    return result;
}

} // namespace formats::quake
