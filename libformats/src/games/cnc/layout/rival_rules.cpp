#include "games/cnc/layout/rival_rules.hpp"

#include "base/io/files.hpp"
#include "base/io/paths.hpp"
#include "base/text/text.hpp"
#include "games/cnc/ini/dialect.hpp"
#include "games/cnc/layout/file_role.hpp"
#include "games/cnc/layout/game_folder.hpp"
#include "games/cnc/layout/known_files.hpp"

#include <algorithm>
#include <tuple>
#include <unordered_set>

namespace formats::cnc {
namespace {

// How many of the sections of `file` are in `other` too.
std::size_t shared_sections(const IniFile& file, const IniFile& other) {
    std::unordered_set<std::string_view> names;
    for (const ini::Block& block : other.document().blocks()) {
        names.insert(other.document().text(block.name));
    }
    return static_cast<std::size_t>(
        std::ranges::count_if(file.document().blocks(), [&](const ini::Block& block) {
            return names.contains(file.document().text(block.name));
        }));
}

bool has_include_syntax(const ini::Document& document) {
    const auto is_added = [&](const ini::Entry& entry) { return document.text(entry.key) == "+"; };
    const auto has_parent_elsewhere = [&](const ini::Block& block) {
        const auto parent = header_parent(document, block);
        return parent && document.find_block(document.text(*parent)) == nullptr;
    };
    return std::ranges::any_of(document.entries(), is_added) ||
           std::ranges::any_of(document.blocks(), has_parent_elsewhere);
}

// More shared folders are nearer, and a game folder that holds the file beats one beside it.
std::ptrdiff_t nearness(const PlacedRules& rules, const std::string& real) {
    const std::string& folder = rules.real_game_folder;
    const auto shared_end = std::ranges::mismatch(folder, real).in1;
    return 2 * std::count(folder.begin(), shared_end, '/') + (shared_end == folder.end() ? 1 : 0);
}

} // namespace

PlacedRules place_rules(IniFiles& store, const IniFilePtr& file) {
    const std::string folder = game_folder(store.job().workspace, folder_of(file->path()));
    PlacedRules placed{file, real_path(file->path()), folder, real_folder(folder), 0};
    const std::string own = real_folder(folder_of(file->path()));
    for (const std::string& searched : search_folders(store.job().workspace, folder)) {
        if (real_folder(searched) == own) {
            return placed;
        }
        ++placed.search_order;
    }
    const IniFilePtr mounted = store.find_installed(folder, file_name(file->path()));
    if (!mounted || !equal_any_case(real_path(mounted->path()), placed.real_path)) {
        ++placed.search_order; // in an archive that is mounted after another with this name
    }
    return placed;
}

void sort_likeliest_first(std::vector<PlacedRules>& rules) {
    std::ranges::stable_sort(rules, {}, [](const PlacedRules& each) {
        return std::tuple(!has_rules_name(each.real_path), std::ranges::count(each.real_game_folder, '/'),
                          is_called_like_copy(file_name(each.real_path)), each.search_order);
    });
}

bool is_backup_of(const PlacedRules& spare, const PlacedRules& rules) {
    const std::size_t start = rules.real_game_folder.size();
    return spare.real_path.starts_with(rules.real_game_folder) &&
           is_called_like_copy(spare.real_path.substr(start)) &&
           !is_called_like_copy(file_name(rules.real_path));
}

bool is_hidden_by(const PlacedRules& spare, const PlacedRules& rules) {
    return spare.real_game_folder == rules.real_game_folder &&
           equal_any_case(file_name(spare.real_path), file_name(rules.real_path));
}

bool is_excerpt_of(const PlacedRules& part, const PlacedRules& rules) {
    return !has_rules_name(part.real_path) && part.real_path.starts_with(rules.real_game_folder) &&
           listed_files(part.file->document()).empty() && has_include_syntax(part.file->document()) &&
           2 * shared_sections(*rules.file, *part.file) < rules.file->document().blocks().size();
}

NearestRules nearest_rules(std::span<const PlacedRules> rules, const IniFile& overlay) {
    if (rules.size() < 2) {
        return {rules.empty() ? nullptr : &rules.front(), nullptr};
    }
    const std::string real = real_path(overlay.path());
    std::vector<const PlacedRules*> nearest;
    for (const PlacedRules& each : rules) {
        if (nearest.empty() || nearness(each, real) > nearness(*nearest.front(), real)) {
            nearest = {&each};
        } else if (nearness(each, real) == nearness(*nearest.front(), real)) {
            nearest.push_back(&each);
        }
    }
    if (nearest.size() == 1) {
        return {nearest.front(), nullptr};
    }
    const PlacedRules* best = *std::ranges::max_element(nearest, {}, [&](const PlacedRules* each) {
        return std::tuple(has_rules_name(each->real_path), shared_sections(overlay, *each->file),
                          equal_any_case(file_name(each->real_path), "rulesmd.ini"));
    });
    return {best, nearest[nearest.front() == best ? 1 : 0]};
}

} // namespace formats::cnc
