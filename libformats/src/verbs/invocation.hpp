#pragma once

#include "base/arguments.hpp"
#include "base/io/sink.hpp"
#include "base/progress.hpp"
#include "base/report.hpp"
#include "workspace/format.hpp"
#include "workspace/transaction.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace formats {

/// The exit status. A verb that cannot run at all throws an Error instead.
enum class Status : std::uint8_t { fine = 0, found = 1, failed = 2 };

/// One run of a verb: what was asked, and where the answers go.
class Invocation {
public:
    Invocation(std::vector<std::string> given_operands, Arguments given_arguments, Sink& output);

    /// The job for a file or folder, with the nearest modfile.ini under the command line's options.
    /// Call it before going parallel.
    Job job_for(const std::string& path);

    /// For the files that the verb writes. With a sink, the path `-` goes there. Safe on any thread.
    Transaction transaction(WriteAs role, Sink* standard_output = nullptr) {
        return {project, arguments, notices, role, standard_output};
    }

    [[nodiscard]] bool wants(std::string_view format) const { return arguments.text("format") == format; }

    std::vector<std::string> operands;
    Arguments arguments;
    Sink& out;
    bool use_colour = false;
    ShowProgress show_progress; ///< Empty unless a terminal is watching.
    Project project;
    Notices notices;
    /// Files of a batch that failed while the others went on. Any makes the status `failed`.
    std::vector<Error> errors;
    /// The last line on standard error: what was done.
    std::string summary;

private:
    Settings load_settings(const std::string& file);

    std::map<std::string, std::string> settings_file_by_folder_;
    std::map<std::string, Settings> settings_by_file_;
};

/// Inputs that share a format and a modfile.ini.
struct Batch {
    Job job;
    std::vector<Input> inputs;

    [[nodiscard]] const Format& format() const { return *inputs.front().format; }
};

/// Sorts inputs into batches. Those of no known format are left out.
std::vector<Batch> make_batches(Invocation& call, const std::vector<Input>& inputs);

/// What becomes of a file or folder that cannot be read. `go_on` adds it to the call's errors.
enum class OnBadFile : std::uint8_t { stop, go_on };

/// The files that the paths stand for, less those that modfile.ini excludes.
std::vector<Input> gather_inputs(Invocation& call, const std::vector<std::string>& paths,
                                 OnBadFile on_bad_file = OnBadFile::stop);

/// The inputs, and then the members of those that are containers.
std::vector<Input> with_members(Invocation& call, const std::vector<Input>& inputs);

/// Throws an Error for an option that only other formats add to the verb.
void refuse_foreign_options(const Invocation& call, const Input& input,
                            std::vector<Parameter> Format::* verb);

/// For a format whose entry has no function for the verb.
[[noreturn]] void fail_unsupported(const Input& input, std::string_view verb);

} // namespace formats
