#include "games/cnc/checks/unread.hpp"

#include "games/cnc/ini/dialect.hpp"

#include <algorithm>

namespace formats::cnc {

std::vector<const Section*> unread_sections(const Inspection& inspection) {
    std::unordered_set<std::string_view> visited;
    for (const auto& layer : inspection.layers) {
        visited.reserve(visited.size() + layer->sections_read.size());
        for (const SectionRead& visit : layer->sections_read) {
            if (visit.file == KeyFile::rules) {
                visited.insert(visit.section->name);
            }
        }
    }
    std::vector<const Section*> unread;
    for (const auto& layer : inspection.layers) {
        for (const Section& section : layer->rules->sections) {
            if (!section.assignments.empty() && !section.is_parent && !visited.contains(section.name) &&
                !is_file_list(section.name) && section.name != client_section &&
                !kind_listed_in(inspection.mod, section.name)) {
                unread.push_back(&section);
            }
        }
    }
    return unread;
}

NearNames defined_ids(const Mod& mod, Kind kind) {
    NearNames names;
    for (const auto& layer : mod.layers()) {
        for (const Type& type : layer->types) {
            if (is_kind_of(type.kind, kind) &&
                (mod.section(type) != nullptr || (type.is_registered && lives_in_art(type.kind)))) {
                names.add(type.id);
            }
        }
    }
    return names;
}

std::ptrdiff_t count_keys_of(const Mod& mod, const Section& section, Kind kind) {
    return std::ranges::count_if(section.assignments, [&](const Assignment& line) {
        return mod.keys().find(KeyTable::scope(kind), KeyFile::rules, line.key) != nullptr;
    });
}

} // namespace formats::cnc
