#include "games/quake/level.hpp"

#include "games/quake/brushes.hpp"
#include "games/quake/keys.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

namespace formats::quake {
namespace {

/// TrenchBroom's layers and groups have a name of another key.
std::string_view name_of(const Document& document, const Entity& entity) {
    const std::string_view name = document.value(entity, "targetname");
    return name.empty() ? document.value(entity, "_tb_name") : name;
}

/// Of its brushes in a map, or of its model in a BSP; to an eighth of a unit, as the finest grid is.
std::optional<Vec3> shape_centre(const Document& document, const Entity& entity) {
    const std::optional<std::size_t> model = model_number(document.value(entity, "model"));
    const auto bounds = model && document.type == FileType::bsp ? model_bounds(document.source, *model)
                                                                : bounds_of(document.brushes_of(entity));
    if (!bounds) {
        return std::nullopt;
    }
    const auto& [low, high] = *bounds;
    Vec3 centre{};
    for (std::size_t axis = 0; axis < centre.size(); ++axis) {
        centre[axis] = std::round((double{low[axis]} + high[axis]) / 2 * 8) / 8 + 0.0;
    }
    return std::isfinite(centre[0] + centre[1] + centre[2]) ? std::optional(centre) : std::nullopt;
}

/// A compiled model is placed by `origin`. Brushes are where they are, whatever that says.
std::optional<Vec3> position_of(const Document& document, const Entity& entity) {
    std::optional<Vec3> position = shape_centre(document, entity);
    const Pair* origin = document.find(entity, "origin");
    if (origin != nullptr && (!position || document.type == FileType::bsp)) {
        const Vector point = read_vector(document.value(*origin));
        const Vec3 centre = position.value_or(Vec3{});
        position = Vec3{centre[0] + point[0], centre[1] + point[1], centre[2] + point[2]};
    }
    return position;
}

} // namespace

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
            ++uses[name_of(document_, entity)];
        }
    }
    for (std::size_t record = 0; record < slots_.size(); ++record) {
        records_.push_back(describe(record, uses[name_of(document_, entity(record))] == 1));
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
    const bool is_world = kind == "worldspawn";
    result.position = is_world ? std::nullopt : position_of(document_, block);
    // Entities of a save refer to each other by slot, so that is what they are known by.
    if (is_save()) {
        result.key = fmt::format("slot {}", slots_[record]);
        return result;
    }
    const std::string name = text(name_of(document_, block));
    result.match_key = result.kinds.front() + (name.empty() ? "" : " " + name);
    result.key = result.match_key;
    if (has_own_name && !name.empty()) {
        result.key = result.id.empty() ? result.match_key : result.id;
    } else if (result.position) {
        result.key += " at " + to_string(number_list(*result.position));
    } else if (!is_world && model_number(value(record, "model"))) {
        result.key += " " + std::string(value(record, "model"));
    }
    return result;
}

} // namespace formats::quake
