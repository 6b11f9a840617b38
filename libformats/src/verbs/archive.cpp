#include "verbs/archive.hpp"

#include "base/io/paths.hpp"
#include "base/text/near_names.hpp"
#include "base/text/numbers.hpp"
#include "base/text/text.hpp"
#include "codecs/archive/container.hpp"
#include "codecs/archive/mix_database.hpp"
#include "verbs/dump.hpp"
#include "verbs/registry.hpp"
#include "workspace/inputs.hpp"
#include "workspace/transaction.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace formats {
namespace {

Input find_container(Invocation& call) {
    Input input = find_input(call.project, call.operands.front());
    if (input.format->open_container == nullptr) {
        throw Error({.file = input.path},
                    fmt::format("expected an archive of files, found: {}", input.format->title));
    }
    return input;
}

Status list(Invocation& call) {
    if (call.operands.size() != 1) {
        throw Error("archive list: expected one archive, found " + counted(call.operands.size(), "path"));
    }
    find_container(call);
    return run_dump(call);
}

/// Which members the patterns after the archive's name ask for; all when there are none.
std::vector<bool> choose_members(const Invocation& call, const Container& container) {
    const std::vector<Member>& members = container.members();
    std::vector<bool> chosen(members.size(), call.operands.size() == 1);
    for (const std::string& pattern : std::span(call.operands).subspan(1)) {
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
            throw Error(
                {.file = call.operands.front()},
                fmt::format("no member matches {}{}{}", in_quotes(pattern), hint.empty() ? "" : ": ", hint));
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

Status extract(Invocation& call) {
    const Input input = find_container(call);
    const auto container = call.project.container(input.path);
    const auto given = call.arguments.text(call.arguments.has("out-dir") ? "out-dir" : "output");
    const std::string folder = tidy_path(given.value_or(std::string(stem_of(input.path))));
    const std::vector<bool> chosen = choose_members(call, *container);
    Transaction files = call.transaction(WriteAs::unnamed);
    Progress progress(call.show_progress, static_cast<std::size_t>(std::ranges::count(chosen, true)));
    for (std::size_t index = 0; index < chosen.size(); ++index) {
        if (!chosen[index]) {
            continue;
        }
        try {
            extract_member(*container, index, input.path, folder, files);
        } catch (const Error& error) {
            call.errors.push_back(error);
        }
        progress.advance();
    }
    call.summary = fmt::format("extracted {} to {}", counted(files.commit().size(), "file"), folder);
    return Status::fine;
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

/// Takes the archive's name out of the operands: `-o`, else the first, or the last after a folder.
std::string take_output(Invocation& call) {
    if (const auto output = call.arguments.text("output")) {
        return tidy_path(*output);
    }
    if (call.operands.size() < 2) {
        throw Error("archive pack: expected ARCHIVE PATH..., found one path");
    }
    const bool is_last = call.project.kind(tidy_path(call.operands.front())) == FileKind::folder;
    const auto position = is_last ? call.operands.end() - 1 : call.operands.begin();
    std::string output = tidy_path(*position);
    call.operands.erase(position);
    return output;
}

/// Packing does not add to an archive, so one with other members is not just an earlier output.
bool would_lose_members(const std::string& output, const std::vector<PackItem>& items) {
    try {
        Project apart(all_formats()); // Listing it reads members, which are not inputs.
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

Status pack(Invocation& call) {
    const std::string output = take_output(call);
    const Format& format = format_to_pack(output);
    refuse_foreign_options(call, {output, &format}, &Format::pack_parameters);
    const std::string target = real_path(output);
    std::vector<PackItem> items;
    std::unordered_map<std::string, std::string, AnyCase, AnyCase> sources;
    for (const Input& input : gather_inputs(call, call.operands)) {
        if (real_path(input.path) == target) {
            continue;
        }
        if (!input.is_named && is_backup(input.path)) {
            call.notices.add(fmt::format("left out the backup {}; name it to pack it", input.path));
            continue;
        }
        if (const auto [first, is_new] = sources.emplace(input.relative, input.path); !is_new) {
            throw Error({.file = output}, fmt::format("both {} and {} would be packed as {}", first->second,
                                                      input.path, in_quotes(input.relative)));
        }
        items.push_back({input.relative, call.project.open(input.path)});
    }
    if (items.empty()) {
        throw Error({.file = output}, "found no file to pack");
    }
    Transaction files = call.transaction(would_lose_members(output, items) ? WriteAs::copy : WriteAs::output);
    files.write(output, [&](Sink& out) { format.pack(call.job_for(output), items, out); });
    files.commit();
    call.summary = fmt::format("packed {} into {}", counted(items.size(), "file"), output);
    return Status::fine;
}

} // namespace

Status run_archive(Invocation& call) {
    const std::string action = call.operands.front();
    call.operands.erase(call.operands.begin());
    for (const Parameter& parameter : parameters_of(&Format::pack_parameters)) {
        if (action != "pack" && call.arguments.has(parameter.name)) {
            throw Error(fmt::format("--{} applies to archive pack only", parameter.name));
        }
    }
    if (action == "list") {
        return list(call);
    }
    if (call.wants("json")) {
        throw Error("--format json applies to archive list only");
    }
    if (action == "extract") {
        return extract(call);
    }
    if (action == "pack") {
        return pack(call);
    }
    throw Error(unknown_name("action", action, {"list", "extract", "pack"}));
}

} // namespace formats
