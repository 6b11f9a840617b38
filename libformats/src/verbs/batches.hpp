#pragma once

#include "workspace/format.hpp"

#include <cstdint>
#include <string>
#include <vector>

namespace formats {

/// Inputs that share a format and a modfile.ini.
struct Batch {
    Job job;
    std::vector<Input> inputs;

    [[nodiscard]] const Format& format() const { return *inputs.front().format; }
};

/// Sorts inputs into batches. Those of no known format are left out.
std::vector<Batch> make_batches(Workspace& workspace, const std::vector<Input>& inputs);

/// What becomes of a file or folder that cannot be read. `go_on` adds it to the workspace's failures.
enum class OnBadFile : std::uint8_t { stop, go_on };

/// The files that the paths stand for, less those that modfile.ini excludes.
std::vector<Input> gather_inputs(Workspace& workspace, const std::vector<std::string>& paths,
                                 OnBadFile on_bad_file = OnBadFile::stop);

/// The inputs, and then the members of those that are containers.
std::vector<Input> with_members(Workspace& workspace, const std::vector<Input>& inputs);

/// Throws an Error for an option that only other formats add to the verb.
void refuse_foreign_options(const Format& format, const std::vector<FormatOption>& given);

/// For a format whose entry has no function for the verb.
[[noreturn]] void fail_unsupported(const Input& input, std::string_view verb);

} // namespace formats
