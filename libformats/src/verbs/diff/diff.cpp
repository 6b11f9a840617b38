#include "verbs/diff/diff.hpp"

#include "base/parallel.hpp"
#include "base/text/sequences.hpp"
#include "base/text/text.hpp"
#include "base/text/utf8.hpp"
#include "workspace/inputs.hpp"

#include <algorithm>

namespace formats {
namespace {

using Op = Difference::Op;

/// A file of either folder, or of both.
struct FilePair {
    std::optional<Input> before;
    std::optional<Input> after;
};

bool is_container(const Input& input) {
    return input.format != nullptr && input.format->open_container != nullptr;
}

bool holds_files(Project& project, const std::string& path) {
    return project.kind(path) == FileKind::folder || is_container(find_file(project, path));
}

/// The files of a folder or container, and of the containers in it, each named from the top.
std::vector<Input> files_in(Invocation& call, const std::string& path) {
    if (call.project.kind(path) == FileKind::folder) {
        return with_members(call, gather_inputs(call, {path}));
    }
    const Input container = find_input(call.project, path);
    std::vector<Input> members = member_inputs(call.project, container);
    for (Input& member : members) {
        member.relative.erase(0, container.relative.size() + 1);
    }
    return members;
}

bool same_bytes(const RandomAccess& a, const RandomAccess& b) {
    constexpr std::uint64_t block_size = std::uint64_t{1} << 20;
    bool is_same = a.size() == b.size();
    for (std::uint64_t offset = 0; is_same && offset < a.size(); offset += block_size) {
        const std::uint64_t count = std::min(block_size, a.size() - offset);
        is_same = a.read(offset, count, "its content") == b.read(offset, count, "its content");
    }
    return is_same;
}

std::vector<Difference> compare_by_records(const Job& job, const Input& before, const Input& after,
                                           double tolerance) {
    std::array<std::optional<OpenedFile>, 2> versions;
    parallel_for(2, [&](std::size_t side) { versions.at(side).emplace(job, side == 0 ? before : after); });
    const RecordView& old_view = versions[0]->view();
    const RecordView& new_view = versions[1]->view();
    std::vector<Difference> differences = compare_views(old_view, new_view, tolerance);
    std::ranges::move(compare_arrangements(old_view.arrangements(), new_view.arrangements()),
                      std::back_inserter(differences));
    return differences;
}

std::vector<Difference> compare_files(const Job& job, const FilePair& pair, double tolerance) {
    if (!pair.before || !pair.after) {
        return {{.op = pair.after ? Op::add : Op::remove}};
    }
    const Format* format = pair.after->format;
    const bool is_same_format = format != nullptr && format == pair.before->format;
    // The members of a container are compared in its place.
    if ((is_same_format && is_container(*pair.after)) ||
        same_bytes(*job.project.open(pair.before->path), *job.project.open(pair.after->path))) {
        return {};
    }
    if (!is_same_format || format->records == nullptr) {
        return {{.op = Op::change, .detail = "the bytes differ"}};
    }
    return compare_by_records(job, *pair.before, *pair.after, tolerance);
}

/// Names match in any letter case, as in the games, but a file of exactly the same name goes first.
std::vector<FilePair> pair_files(const std::vector<Input>& olds, const std::vector<Input>& news) {
    std::map<std::pair<std::string, std::string>, FilePair> by_name;
    for (const Input& input : olds) {
        by_name[{to_lower(input.relative), input.relative}].before = input;
    }
    for (const Input& input : news) {
        by_name[{to_lower(input.relative), input.relative}].after = input;
    }
    std::vector<FilePair> pairs;
    std::string_view last_name;
    for (const auto& [name, pair] : by_name) {
        if (name.first == last_name && !pairs.back().before && !pair.after) {
            pairs.back().before = pair.before;
        } else if (name.first == last_name && !pairs.back().after && !pair.before) {
            pairs.back().after = pair.after;
        } else {
            pairs.push_back(pair);
        }
        last_name = name.first;
    }
    return pairs;
}

std::vector<Difference> compare_folders(Invocation& call, const Job& job, double tolerance) {
    std::vector<Difference> differences;
    for (const FilePair& pair :
         pair_files(files_in(call, call.operands[0]), files_in(call, call.operands[1]))) {
        try {
            for (Difference& difference : compare_files(job, pair, tolerance)) {
                difference.file = (pair.after ? pair.after : pair.before)->relative;
                differences.push_back(std::move(difference));
            }
        } catch (const Error& error) {
            call.errors.push_back(error);
        }
    }
    return differences;
}

void write_changed_lines(Sink& out, const Source& before, const Source& after) {
    if (is_binary(before.bytes) || is_binary(after.bytes)) {
        out.print("the bytes differ\n");
        return;
    }
    const std::array texts{as_utf8(before), as_utf8(after)};
    const std::array lines{whole_lines(texts[0].bytes), whole_lines(texts[1].bytes)};
    for (const Hunk& hunk : three_way_hunks(lines[0], lines[0], lines[1])) {
        if (std::ranges::equal(hunk.base, hunk.theirs)) {
            continue;
        }
        for (const auto& [sign, side] : {std::pair('-', hunk.base), std::pair('+', hunk.theirs)}) {
            for (const std::string_view line : side) {
                out.print("{} {}\n", sign, printable(trim(line)));
            }
        }
    }
}

/// Git gives the path, then the file, hash and mode of each version, or for an unmerged path no more.
/// It stops at a driver that fails, so a file that cannot be read is shown by its lines.
void diff_for_git(Invocation& call, double tolerance) {
    const std::vector<std::string>& given = call.operands;
    constexpr std::size_t usual_count = 7;
    if (given.size() != 1 && given.size() < usual_count) {
        throw Error("--git: expected the 1, 7 or 9 arguments that git gives a diff driver, found " +
                    std::to_string(given.size()));
    }
    call.out.print("{}{}{}\n", printable(given[0]),
                   given.size() > usual_count ? " -> " + printable(given[usual_count]) : "",
                   given.size() == 1 ? ": unmerged" : "");
    if (given.size() == 1) {
        return;
    }
    try {
        const std::vector<Input> versions = find_versions(call.project, {given[1], given[4]}, given[0]);
        write_differences(call,
                          compare_by_records(call.job_for(given[0]), versions[0], versions[1], tolerance));
    } catch (const Error& error) {
        call.out.print("not compared by meaning: {}\n", printable(error.message()));
        write_changed_lines(call.out, call.project.read(given[1]), call.project.read(given[4]));
    }
}

} // namespace

OpenedFile::OpenedFile(const Job& job, const Input& input) {
    if (input.format->records == nullptr) {
        fail_unsupported(input, "compare");
    }
    if (job.project.open(input.path)->size() == 0) {
        return;
    }
    Input named = input;
    named.is_named = true;
    auto views = input.format->records(job, {&named, 1}, Scope::files);
    if (views.size() != 1) {
        fail_unsupported(input, "compare");
    }
    view_ = std::move(views.front());
}

std::vector<Input> find_versions(Project& project, const std::vector<std::string>& paths,
                                 std::string_view name) {
    std::vector<Input> versions;
    const Format* format = nullptr;
    for (const std::string& path : paths) {
        const Input& version = versions.emplace_back(find_file(project, path));
        if (format != nullptr && version.format != nullptr && version.format != format) {
            throw Error({.file = version.path},
                        fmt::format("expected another {}, found: {}", format->title, version.format->title));
        }
        format = version.format != nullptr ? version.format : format;
    }
    for (const std::string& taken_for : {std::string(name), std::string()}) {
        for (const Input& version : versions) {
            format = format != nullptr ? format : project.detect(*project.open(version.path), taken_for);
        }
    }
    if (format == nullptr) {
        fail_unknown_format(project, versions.back().path);
    }
    for (Input& version : versions) {
        version.format = format;
    }
    return versions;
}

Status run_diff(Invocation& call) {
    const double tolerance = call.arguments.real("tolerance").value_or(0);
    if (tolerance < 0) {
        throw Error("--tolerance: expected a number of at least 0, found " + format_number(tolerance));
    }
    if (call.arguments.has("git")) {
        diff_for_git(call, tolerance);
        return Status::fine;
    }
    if (call.operands.size() != 2) {
        throw Error("diff: expected `modfile diff OLD NEW`, found " +
                    counted(call.operands.size(), "argument"));
    }
    // What a driver that passes on git's "$2" and "$5" has for an unmerged path.
    if (call.operands[0].empty() && call.operands[1].empty()) {
        call.summary = "no versions to compare: the file is unmerged";
        return Status::found;
    }
    const bool is_many = holds_files(call.project, call.operands[0]);
    if (is_many != holds_files(call.project, call.operands[1])) {
        throw Error("expected two files, or two folders or archives, found one of each");
    }
    const Job job = call.job_for(call.operands[1]);
    std::vector<Difference> differences;
    if (is_many) {
        differences = compare_folders(call, job, tolerance);
    } else {
        const std::vector<Input> versions = find_versions(call.project, call.operands);
        differences = compare_by_records(job, versions[0], versions[1], tolerance);
    }
    write_differences(call, differences);
    call.summary = differences.empty() ? "" : counted(differences.size(), "change");
    return differences.empty() ? Status::fine : Status::found;
}

} // namespace formats
