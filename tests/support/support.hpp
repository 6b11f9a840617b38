#pragma once

#include "base/check.hpp"
#include "base/json/reader.hpp"
#include "support/catch.hpp"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace testing {

/// A folder of its own for one test, removed afterwards.
class TempFolder {
public:
    TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;
    ~TempFolder();

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] std::string path(std::string_view name) const;
    /// Returns the path.
    std::string write(std::string_view name, std::string_view bytes) const;
    [[nodiscard]] std::string read(std::string_view name) const;
    /// Writes the files of a text in which a line `--- name` starts each. A file named like
    /// `tank.vxl.json` is converted to `tank.vxl`.
    void write_files(std::string_view files) const;
    /// Copies in everything below another folder.
    void copy_from(const std::string& folder) const;
    /// The files below it, sorted, hidden ones too.
    [[nodiscard]] std::vector<std::string> names() const;

private:
    std::string path_;
};

struct Result {
    int status = 0;
    std::string out;
    std::string err;

    /// Standard output as JSON. Keep the document for as long as its values.
    [[nodiscard]] formats::JsonDocument json() const;
};

/// Runs the command line, in this process: `run({"dump", path, "--format", "json"})`.
Result run(const std::vector<std::string>& arguments);
/// The same, but the test fails unless the status is 0. Returns standard output.
std::string run_ok(const std::vector<std::string>& arguments);

/// The findings of `validate` with these arguments, notes included.
std::vector<formats::Finding> validate(std::vector<std::string> arguments);
std::vector<formats::Finding> only(const std::vector<formats::Finding>& findings, std::string_view check);

/// The file must come back byte for byte: directly, through JSON, and through JSON passed through
/// `jq FILTER` for each filter.
void check_round_trip(const std::string& path, const std::vector<std::string>& jq_filters = {"."});
/// Every verb that reads must take every prefix of the file, or refuse it with an Error.
void check_prefixes(const std::string& path);
/// The JSON must pass `schemas/NAME.schema.json`.
void check_schema(std::string_view json, std::string_view name);

/// The output of `jq FILTER` on the JSON.
std::string jq(std::string_view json, std::string_view filter);
/// Runs another program, such as git. Its standard error is part of `out`.
Result run_program(const std::vector<std::string>& command);

std::string read_bytes(const std::string& path);
/// A path in the source tree: `project_path("samples/ts-outpost/clean")`.
std::string project_path(std::string_view name);
/// A path in the optional corpus of real files. Without the corpus it says that the test is
/// skipped and gives nothing: `const auto root = corpus("voxel"); if (!root) { return; }`.
std::optional<std::string> corpus(std::string_view name);
/// The files below a folder that have one of these extensions ("vxl hva").
std::vector<std::string> files_below(const std::string& folder, std::string_view extensions);

} // namespace testing
