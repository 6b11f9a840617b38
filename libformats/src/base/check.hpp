#pragma once

#include <formats/finding.hpp>

#include <string_view>

namespace formats {

/// A check's record. Help, docs, SARIF and completions are made from it, and its two examples run
/// as tests. In an example, a line `--- name` starts a file.
struct Check {
    std::string_view name; ///< Names the problem, so that "allow NAME" reads well.
    Severity severity;     ///< The highest that its findings have.
    std::string_view summary;
    std::string_view why;
    std::string_view wrong;
    std::string_view right;
};

inline constexpr Check malformed_file{
    .name = "malformed-file",
    .severity = Severity::error,
    .summary = "A file is cut short, damaged or not what its name says.",
    .why = "The game refuses such a file, or reads past its end and crashes. Nothing else in it can "
           "be checked until it is fixed or restored.",
    .wrong = "--- world.zen\nZenGin Archive\nver 1\nzCArchiverGeneric\n",
    .right = "--- world.zen\nZenGin Archive\nver 1\nzCArchiverGeneric\nASCII\nsaveGame 0\nEND\n"
             "objects 0\nEND\n\n",
};

} // namespace formats
