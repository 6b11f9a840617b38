#include "verbs/archive.hpp"

#include "base/io/paths.hpp"
#include "base/progress.hpp"
#include "base/text/near_names.hpp"
#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/container.hpp"
#include "codecs/archive/mix_database.hpp"
#include "verbs/batches.hpp"
#include "verbs/handle.hpp"
#include "verbs/registry.hpp"
#include "workspace/inputs.hpp"
#include "workspace/transaction.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace formats {
namespace {

Input find_container(Workspace& workspace, const std::string& path) {
    Input input = find_input(workspace, path);
    if (input.format->open_container == nullptr) {
        throw Error({.file = input.path},
                    fmt::format("expected an archive of files, found: {}", input.format->title));
    }
    return input;
}

/// Which members the patterns ask for; all when there are none.
std::vector<bool> choose_members(const ExtractRequest& request, const Container& container) {
    const std::vector<Member>& members = container.members();
    std::vector<bool> chosen(members.size(), request.members.empty());
    for (const std::string& pattern : request.members) {
        const auto exact = container.find(pattern);
        bool has_match = false;
        NearNames names;
        for (std::size_t i = 0; i < members.size(); ++i) {
            names.add(members[i].name);
            if (exact == i || glob_match(pattern, members[i].name) ||
                glob_match(pattern, file_name(members[i].name))) {
                chosen[i] = has_match = true;
            }
        }
        if (!has_match) {
            const std::string hint = names.suggestion(pattern);
            throw Error({.file = request.archive}, fmt::format("no member matches {}{}{}", in_quotes(pattern),
                                                               hint.empty() ? "" : ": ", hint));
        }
    }
    return chosen;
}

void extract_member(const Container& container, std::size_t index, const std::string& archive,
                    const std::string& folder, Transaction& files) {
    const std::string& name = container.members()[index].name;
    const std::string path = archive + "/" + name;
    const std::string output = join_path(folder, name);
    if (!is_safe_relative_path(name)) {
        throw Error({.file = path},
                    "not extracted: the name leads out of the folder, or Windows does not allow it");
    }
    if (!is_inside(output, folder)) {
        throw Error({.file = path}, fmt::format("not extracted: a link leads {} out of the folder", output));
    }
    if (file_kind(output) == FileKind::file && is_inside(archive, output)) {
        throw Error({.file = path}, "not extracted: it would replace the archive; choose another folder");
    }
    const RandomAccessPtr content = container.open(index, path);
    files.write(output, [&](Sink& out) { copy_all(*content, out); });
}

const Format& format_to_pack(const std::string& output) {
    std::vector<std::string> extensions;
    for (const Format* format : all_formats()) {
        if (format->pack == nullptr) {
            continue;
        }
        if (has_word(format->extensions, extension_of(output))) {
            return *format;
        }
        for (const std::string_view extension : split_words(format->extensions)) {
            extensions.push_back(fmt::format(".{}", extension));
        }
    }
    throw Error({.file = output},
                "expected the name of the archive to write, ending in " + listed(extensions));
}

/// Packing does not add to an archive, so one with other members is not just an earlier output.
bool would_lose_members(const std::string& output, const std::vector<PackItem>& items) {
    try {
        Workspace apart(all_formats()); // Listing it reads members, which are not inputs.
        const auto old = stamp_of(output).size > 0 ? apart.container(output) : nullptr;
        if (!old) {
            return false;
        }
        std::set<std::optional<std::size_t>> kept{std::nullopt, old->find(archive::mix_database_name)};
        for (const PackItem& item : items) {
            const auto exact = old->find(item.name);
            kept.insert(exact ? exact : old->find(file_name(item.name)));
        }
        return kept.size() - 1 < old->members().size();
    } catch (const Error&) {
        return true;
    }
}

/// `rules.ini.bak` or `rules.ini.2.bak`, beside `rules.ini`.
bool is_backup(const std::string& path) {
    if (!path.ends_with(".bak")) {
        return false;
    }
    const std::string name = path.substr(0, path.rfind('.'));
    const bool is_numbered = parse_integer(extension_of(name)).has_value();
    return file_kind(is_numbered ? name.substr(0, name.rfind('.')) : name) == FileKind::file;
}

} // namespace

DumpResult list_archive(Project& project, const DumpRequest& request) {
    Workspace& workspace = *workspace_of(project);
    find_container(workspace, request.path);
    return dump(project, request);
}

ExtractResult extract_archive(Project& project, const ExtractRequest& request) {
    Workspace& workspace = *workspace_of(project);
    const Input input = find_container(workspace, request.archive);
    const auto container = workspace.container(input.path);
    const std::string folder = tidy_path(request.folder.value_or(std::string(stem_of(input.path))));
    const std::vector<bool> chosen = choose_members(request, *container);
    Transaction files(workspace, WriteAs::unnamed, request.is_forced);
    Progress progress(request.show_progress, static_cast<std::size_t>(std::ranges::count(chosen, true)));
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        if (!chosen[index]) {
            continue;
        }
        try {
            extract_member(*container, index, input.path, folder, files);
        } catch (const Error& error) {
            workspace.failures().push_back(error);
        }
        progress.advance();
    }
    return {folder, files.commit()};
}

PackResult pack_archive(Project& project, const PackRequest& request) {
    Workspace& workspace = *workspace_of(project);
    const std::string output = tidy_path(request.archive);
    const Format& format = format_to_pack(output);
    refuse_foreign_options(format, options_given(request.options));
    const std::string target = real_path(output);
    std::vector<PackItem> items;
    std::unordered_map<std::string, std::string, AnyCase, AnyCase> sources;
    for (const Input& input : gather_inputs(workspace, request.paths)) {
        if (real_path(input.path) == target) {
            continue;
        }
        if (!input.is_named && is_backup(input.path)) {
            workspace.notices().add(fmt::format("left out the backup {}; name it to pack it", input.path));
            continue;
        }
        if (const auto [first, is_new] = sources.emplace(input.relative, input.path); !is_new) {
            throw Error({.file = output}, fmt::format("both {} and {} would be packed as {}", first->second,
                                                      input.path, in_quotes(input.relative)));
        }
        items.push_back({input.relative, workspace.open(input.path)});
    }
    if (items.empty()) {
        throw Error({.file = output}, "found no file to pack");
    }
    Transaction files(workspace, would_lose_members(output, items) ? WriteAs::copy : WriteAs::output,
                      request.is_forced);
    files.write(output,
                [&](Sink& out) { format.pack({workspace.job_for(output), request.options}, items, out); });
    files.commit();
    return {items.size()};
}

} // namespace formats
