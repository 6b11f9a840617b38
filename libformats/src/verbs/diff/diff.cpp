#include "verbs/diff/diff.hpp"

#include "base/parallel.hpp"
#include "base/text.hpp"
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

bool holds_files(Workspace& workspace, const std::string& path) {
    return workspace.kind(path) == FileKind::folder || is_container(find_file(workspace, path));
}

/// The files of a folder or container, and of the containers in it, each named from the top.
std::vector<Input> files_in(Invocation& call, const std::string& path) {
    if (call.workspace.kind(path) == FileKind::folder) {
        return with_members(call, gather_inputs(call, {path}));
    }
    const Input container = find_input(call.workspace, path);
    std::vector<Input> members = member_inputs(call.workspace, container);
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
    std::array<std::optional<Version>, 2> versions;
    parallel_for(2, [&](std::size_t side) { versions.at(side).emplace(job, side == 0 ? before : after); });
    return compare_views(versions[0]->view(), versions[1]->view(), tolerance);
}

std::vector<Difference> compare_files(const Job& job, const FilePair& pair, double tolerance) {
    if (!pair.before || !pair.after) {
        return {{.op = pair.after ? Op::add : Op::remove}};
    }
    const Format* format = pair.after->format;
    const bool is_same_format = format != nullptr && format == pair.before->format;
    // The members of a container are compared in its place.
    if ((is_same_format && is_container(*pair.after)) ||
        same_bytes(*job.workspace.open(pair.before->path), *job.workspace.open(pair.after->path))) {
        return {};
    }
    if (!is_same_format || format->records == nullptr) {
        return {{.op = Op::change, .detail = "the bytes differ"}};
    }
    return compare_by_records(job, *pair.before, *pair.after, tolerance);
}

std::vector<Difference> compare_folders(Invocation& call, const Job& job, double tolerance) {
    std::map<std::string, FilePair> by_name;
    for (const Input& input : files_in(call, call.operands[0])) {
        by_name[to_lower(input.relative)].before = input;
    }
    for (const Input& input : files_in(call, call.operands[1])) {
        by_name[to_lower(input.relative)].after = input;
    }
    std::vector<Difference> differences;
    for (auto& [name, pair] : by_name) {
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

} // namespace

Version::Version(const Job& job, const Input& input) {
    if (input.format->records == nullptr) {
        fail_unsupported(input, "compare");
    }
    if (job.workspace.open(input.path)->size() == 0) {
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

std::vector<Input> find_versions(Workspace& workspace, const std::vector<std::string>& paths) {
    std::vector<Input> versions;
    const Format* format = nullptr;
    for (const std::string& path : paths) {
        const Input& version = versions.emplace_back(find_file(workspace, path));
        if (format != nullptr && version.format != nullptr && version.format != format) {
            throw Error({.file = version.path},
                        fmt::format("expected another {}, found: {}", format->title, version.format->title));
        }
        format = version.format != nullptr ? version.format : format;
    }
    if (format == nullptr) {
        fail_unknown_format(workspace, versions.back().path);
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
    const bool is_many = holds_files(call.workspace, call.operands[0]);
    if (is_many != holds_files(call.workspace, call.operands[1])) {
        throw Error("expected two files, or two folders or archives, found one of each");
    }
    const Job job = call.job_for(call.operands[1]);
    std::vector<Difference> differences;
    if (is_many) {
        differences = compare_folders(call, job, tolerance);
    } else {
        const std::vector<Input> versions = find_versions(call.workspace, call.operands);
        differences = compare_by_records(job, versions[0], versions[1], tolerance);
    }
    write_differences(call, differences);
    call.summary = differences.empty() ? "" : counted(differences.size(), "change");
    return differences.empty() ? Status::fine : Status::found;
}

} // namespace formats
