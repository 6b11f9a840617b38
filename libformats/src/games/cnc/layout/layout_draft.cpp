#include "games/cnc/layout/layout_draft.hpp"

#include "base/io/paths.hpp"
#include "base/parallel.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

namespace formats::cnc {

Candidates LayoutDraft::open_inputs(std::span<const Input> inputs, bool is_given) {
    Candidates opened(inputs.size());
    std::vector<std::optional<Error>> errors(inputs.size());
    parallel_for(inputs.size(), [&](std::size_t at) {
        try {
            const IniFilePtr file = store_.open(inputs[at].path);
            opened[at] = {file, guess_role(*file), inputs[at].is_named, is_given, nullptr};
            opened[at].tool = tool_of(inputs[at], opened[at].role);
        } catch (const Error& error) {
            errors[at] = error;
        }
    });
    for (std::size_t at = 0; is_given && at < inputs.size(); ++at) {
        const Input& input = inputs[at];
        if (!errors[at]) {
            layout.inputs.push_back(opened[at].file);
            if (input.is_named) {
                layout.named.push_back(opened[at].file);
            }
        } else if (input.is_named || has_game_file_name(input.path)) {
            layout.unreadable.push_back(*errors[at]);
            layout.roles.push_back({input.path, "unreadable", errors[at]->message(), ""});
        } else {
            layout.skipped.push_back({input.path, std::string(unrelated_reason)});
            layout.roles.push_back({input.path, "unrelated", errors[at]->message(), ""});
        }
    }
    std::erase_if(opened, [](const Candidate& candidate) { return !candidate.file; });
    return opened;
}

bool LayoutDraft::is_taken(const IniFilePtr& file) const {
    return taken_.contains(file.get()) ||
           std::ranges::any_of(members_, [&](const auto& mod) { return mod->roles.contains(file); });
}

void LayoutDraft::note(const IniFilePtr& file, std::string_view role, std::string_view reason,
                       const IniFilePtr& base) {
    roles_[file.get()] = {file->path(), std::string(role), std::string(reason), base ? base->path() : ""};
}

void LayoutDraft::take(const IniFilePtr& file, std::string_view role, std::string_view reason,
                       const IniFilePtr& base) {
    if (!is_taken(file)) {
        taken_.insert(file.get());
        note(file, role, reason, base);
    }
}

void LayoutDraft::take_includes(const IniFilePtr& host, const IniFilePtr& base) {
    for (const IniFilePtr& file : store_.with_includes(folder_of(base->path()), host)) {
        if (file != host) {
            take(file, "include", fmt::format("{} includes it", file_name(host->path())), base);
        }
    }
}

void LayoutDraft::skip(const Candidate& candidate, std::string_view role, const std::string& reason) {
    note(candidate.file, role, reason);
    if (candidate.is_named) {
        layout.others.push_back(candidate.file);
    } else if (candidate.is_given) {
        layout.skipped.push_back({candidate.file->path(), reason});
    }
}

bool LayoutDraft::add_mod(const IniFilePtr& base, std::string_view reason) {
    const std::size_t count = layout.mods.size();
    take(base, "rules", reason, base);
    unless_unreadable([&] {
        const std::shared_ptr<const ModMembers> members = members_of(store_, base);
        layout.mods.push_back(members->files);
        if (reach_ == Reach::one_file) {
            members_.push_back(members);
            return;
        }
        for (const auto& [file, member] : members->roles) {
            take(file, member.role, member.reason, base);
        }
    });
    return layout.mods.size() > count;
}

ModLayout LayoutDraft::finish() {
    // A fragment that became a base may have brought in art that was put aside before it.
    std::erase_if(layout.others, [&](const IniFilePtr& file) { return is_taken(file); });
    for (auto& [file, role] : roles_) {
        layout.roles.push_back(std::move(role));
    }
    std::ranges::sort(layout.roles, {}, &FileRole::path);
    return std::move(layout);
}

} // namespace formats::cnc
