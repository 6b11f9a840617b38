#include "workspace/inputs.hpp"

#include "base/io/paths.hpp"
#include "base/parallel.hpp"
#include "base/text/near_names.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/container.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_set>

namespace formats {
namespace {

// The games nest archives two deep; an entry that spans its own archive would nest for ever.
constexpr int max_container_depth = 4;

bool has_wildcard(std::string_view text) {
    return text.find_first_of("*?") != std::string_view::npos;
}

/// Backups such as `rules.ini.bak` are not part of a mod, whatever they hold.
bool has_known_extension(const Registry& registry, const std::string& path) {
    const std::string extension = extension_of(path);
    return std::ranges::any_of(registry,
                               [&](const Format* format) { return has_word(format->extensions, extension); });
}

std::vector<std::string> names_in(Workspace& workspace, const std::string& folder) {
    std::vector<std::string> names;
    for (const FolderEntry& entry : workspace.list(folder)) {
        names.push_back(entry.name);
    }
    if (const auto container =
            workspace.kind(folder) == FileKind::file ? workspace.container(folder) : nullptr) {
        for (const Member& member : container->members()) {
            names.push_back(member.name);
        }
    }
    return names;
}

/// Windows shells leave wildcards to the program.
std::vector<std::string> expand_wildcard(Workspace& workspace, const std::string& pattern) {
    const std::string parent(folder_of(pattern));
    std::vector<std::string> paths;
    for (const std::string& folder :
         has_wildcard(parent) ? expand_wildcard(workspace, parent) : std::vector{parent}) {
        for (const std::string& name : names_in(workspace, folder)) {
            if (!name.starts_with('.') && !name.starts_with('/') && glob_match(file_name(pattern), name)) {
                paths.push_back(join_path(folder, name));
            }
        }
    }
    return paths;
}

/// The path as it is on disk, where that differs in letter case only.
std::optional<std::string> existing_path(Workspace& workspace, const std::string& path) {
    if (workspace.kind(path) != FileKind::missing) {
        return path;
    }
    const std::string folder(folder_of(path));
    const auto parent = folder == path ? std::nullopt : existing_path(workspace, folder);
    return parent ? workspace.find(*parent, file_name(path)) : std::nullopt;
}

std::vector<std::string> resolve(Workspace& workspace, const std::string& given) {
    const std::string path = tidy_path(given);
    if (const auto existing = path.empty() ? std::nullopt : existing_path(workspace, path)) {
        return {*existing};
    }
    if (has_wildcard(path)) {
        std::vector<std::string> paths = expand_wildcard(workspace, path);
        if (paths.empty()) {
            throw Error({.file = path}, "no file matches");
        }
        return paths;
    }
    const std::vector<std::string> beside = names_in(workspace, std::string(folder_of(path)));
    const std::string hint = NearNames(beside).suggestion(file_name(path));
    throw Error({.file = path}, "no such file or folder" + (hint.empty() ? "" : ": " + hint));
}

void add_members(Workspace& workspace, const Input& outer, int depth, std::vector<Input>& inputs) {
    const auto container = workspace.container(outer.path);
    // Entries that overlap could make millions of members out of a few bytes.
    std::uint64_t room = workspace.open(outer.path)->size();
    for (const Member& member : container->members()) {
        if (!member.damage.empty()) {
            continue;
        }
        Input input{.path = outer.path + "/" + member.name, .relative = outer.relative + "/" + member.name};
        if (has_known_extension(workspace.registry(), input.path)) {
            input.format = workspace.detect(input.path);
        }
        inputs.push_back(input);
        if (input.format == nullptr || input.format->open_container == nullptr ||
            depth == max_container_depth || member.size > room) {
            continue;
        }
        room -= member.size;
        try {
            add_members(workspace, input, depth + 1, inputs);
        } catch (const Error&) {
            continue; // The inner container is an input itself, and its own format reports the damage.
        }
    }
}

std::vector<Input> with_formats(Workspace& workspace, std::vector<Input> inputs,
                                std::vector<Error>& unreadable) {
    std::vector<std::optional<Error>> errors(inputs.size());
    parallel_for(inputs.size(), [&](std::size_t index) {
        Input& input = inputs[index];
        try {
            if (input.is_named || has_known_extension(workspace.registry(), input.path)) {
                input.format = workspace.detect(input.path);
            }
        } catch (const Error& error) {
            errors[index] = error;
        }
    });
    std::vector<Input> readable;
    for (std::size_t index = 0; index < inputs.size(); ++index) {
        if (errors[index]) {
            unreadable.push_back(*errors[index]);
        } else {
            readable.push_back(std::move(inputs[index]));
        }
    }
    return readable;
}

} // namespace

std::vector<Input> find_inputs(Workspace& workspace, const std::vector<std::string>& paths,
                               std::vector<Error>& unreadable) {
    std::vector<Input> inputs;
    std::unordered_set<std::string> seen;
    const auto add = [&](const std::string& path, bool is_named, std::string_view relative) {
        if (seen.insert(paths.size() > 1 ? real_path(path) : path).second) {
            inputs.push_back({.path = path, .is_named = is_named, .relative = std::string(relative)});
        }
    };
    for (const std::string& given : paths) {
        for (const std::string& path : resolve(workspace, given)) {
            if (workspace.kind(path) == FileKind::file) {
                add(path, true, file_name(path));
                continue;
            }
            for (const std::string& file : workspace.walk(path, &unreadable)) {
                add(file, false, std::string_view(file).substr(join_path(path, "").size()));
            }
        }
    }
    return with_formats(workspace, std::move(inputs), unreadable);
}

std::string searched_folder(const Input& input) {
    return input.path.substr(0, input.path.size() - input.relative.size());
}

Input find_file(Workspace& workspace, const std::string& path) {
    const std::vector<std::string> paths = resolve(workspace, path);
    if (paths.size() > 1 || workspace.kind(paths.front()) == FileKind::folder) {
        throw Error({.file = tidy_path(path)},
                    "expected one file, found " +
                        (paths.size() > 1 ? counted(paths.size(), "file") : "a folder"));
    }
    return {paths.front(), workspace.detect(paths.front()), true, std::string(file_name(paths.front()))};
}

Input find_input(Workspace& workspace, const std::string& path) {
    Input input = find_file(workspace, path);
    if (input.format == nullptr) {
        fail_unknown_format(workspace, input.path);
    }
    return input;
}

std::vector<Input> member_inputs(Workspace& workspace, const Input& container) {
    std::vector<Input> inputs;
    add_members(workspace, container, 1, inputs);
    return inputs;
}

void fail_unknown_format(Workspace& workspace, const std::string& path) {
    constexpr std::uint64_t shown = 16;
    const RandomAccessPtr file = workspace.open(path);
    const std::string start = file->read(0, std::min(shown, file->size()), "its start");
    std::vector<std::string> titles;
    for (const Format* format : workspace.registry()) {
        titles.emplace_back(format->title);
    }
    throw Error(binary_place(path, 0),
                fmt::format("expected a format that modfile reads ({}), found {}", join(titles, ", "),
                            start.empty() ? "an empty file" : "a file that starts with " + in_quotes(start)));
}

} // namespace formats
