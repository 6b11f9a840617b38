#include <formats/rules.hpp>

#include "api/cnc/live_mod.hpp"
#include "base/text/near_names.hpp"

#include <algorithm>

namespace formats::cnc {
namespace {

/// As records spell it.
std::string_view known_kind(std::string_view name) {
    if (const auto kind = parse_kind(name)) {
        return kind_name(*kind);
    }
    std::vector<std::string> names;
    names.reserve(kind_count);
    for (std::size_t kind = 0; kind < kind_count; ++kind) {
        names.emplace_back(kind_name(static_cast<Kind>(kind)));
    }
    throw Error(unknown_name("kind", name, names));
}

} // namespace

Rules Rules::open(const std::string& path, const Options& options) {
    return Rules(std::make_shared<LiveMod>(path, options));
}

std::vector<RulesType> Rules::types(std::string_view kind) const {
    const std::string_view wanted = known_kind(kind);
    const std::vector<Record>& records = mod_->view().records();
    std::vector<RulesType> found;
    for (std::size_t record = 0; record < records.size(); ++record) {
        if (std::ranges::count(records[record].kinds, wanted) > 0) {
            found.push_back({mod_, record});
        }
    }
    return found;
}

std::optional<RulesType> Rules::type(std::string_view kind, std::string_view id) const {
    const auto record = mod_->find(known_kind(kind), id);
    return record ? std::optional(RulesType(mod_, *record)) : std::nullopt;
}

std::optional<RulesType> Rules::section(std::string_view name) const {
    const auto record = mod_->find("Section", name);
    return record ? std::optional(RulesType(mod_, *record)) : std::nullopt;
}

std::vector<std::string> Rules::take_warnings() {
    return mod_->take_warnings();
}

std::vector<std::string> Rules::changed_files() const {
    std::vector<std::string> paths;
    for (const Source& file : mod_->changed_files()) {
        paths.push_back(file.path);
    }
    return paths;
}

void Rules::save() {
    mod_->save();
}

} // namespace formats::cnc
