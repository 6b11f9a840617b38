#include "verbs/validate/fixes.hpp"

#include "workspace/inputs.hpp"

#include <algorithm>

namespace formats {
namespace {

bool may_change(Workspace& workspace, const std::vector<Input>& inputs, const std::string& path) {
    if (file_kind(path) != FileKind::file || is_stream(path)) {
        return false;
    }
    const Input& first = inputs.front();
    return std::ranges::find(inputs, path, &Input::path) != inputs.end() ||
           !workspace.is_game_file(workspace.job_for(first.path).settings, searched_folder(first), path);
}

/// `taken` maps the start of each range to its end.
bool touches(const std::map<std::uint64_t, std::uint64_t>& taken, const Replacement& replacement) {
    const auto after = taken.upper_bound(replacement.offset + replacement.length);
    return after != taken.begin() && std::prev(after)->second >= replacement.offset;
}

} // namespace

std::size_t stage_fixes(Workspace& workspace, const std::vector<Input>& inputs,
                        const std::vector<Finding>& findings) {
    std::map<std::string, std::vector<const Finding*>> by_file;
    for (const Finding& finding : findings) {
        if (!finding.fix.empty()) {
            by_file[finding.place.file].push_back(&finding);
        }
    }
    std::size_t count = 0;
    for (const auto& [path, fixable] : by_file) {
        if (!may_change(workspace, inputs, path)) {
            continue;
        }
        std::map<std::uint64_t, std::uint64_t> taken;
        std::vector<Replacement> replacements;
        for (const Finding* finding : fixable) {
            if (std::ranges::any_of(finding->fix,
                                    [&](const Replacement& each) { return touches(taken, each); })) {
                continue;
            }
            for (const Replacement& replacement : finding->fix) {
                taken[replacement.offset] = replacement.offset + replacement.length;
                replacements.push_back(replacement);
            }
            ++count;
        }
        workspace.stage(path, replace_ranges(workspace.read(path).bytes, std::move(replacements)));
    }
    return count;
}

} // namespace formats
