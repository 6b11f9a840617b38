#pragma once

#include "support/support.hpp"

#include <string>
#include <string_view>
#include <vector>

// Small ZenGin archives for tests, and the commands that they are put through.
namespace testing::zen {

/// Reverses the keys of every object, so that nothing can depend on their order.
inline const std::string reverse_keys =
    R"(walk(if type == "object" then to_entries | reverse | from_entries else . end))";

inline const std::vector<std::string> encodings{"ascii", "binsafe", "binary"};

/// The clean sample world, which is ASCII.
std::string gate_world();

/// An ASCII archive with the engine's header before this body.
std::string ascii_archive(int objects, std::string_view body);

/// The text with the first `from` replaced; the test fails if there is none.
std::string replaced(std::string text, std::string_view from, std::string_view to);

std::string to_json(std::string_view archive, const std::vector<std::string>& options = {});
/// The archive is in `out`.
Result from_json(std::string_view json, const std::vector<std::string>& options = {});
/// To JSON, through jq and back.
Result through_jq(std::string_view archive, std::string_view filter);
Result reencoded(std::string_view archive, const std::string& encoding,
                 const std::vector<std::string>& options = {});
/// The sample world in an encoding.
std::string gate_world(const std::string& encoding);

/// `jq -c FILTER` on the archive's JSON, or on that of its dump.
std::string ask(std::string_view archive, std::string_view filter);
std::string ask_dump(std::string_view archive, std::string_view filter);
/// The changes between two archives, each as "op record field".
std::vector<std::string> changes(std::string_view before, std::string_view after);

/// Checks the header's count, the indices, the references and the `childsN` entries.
void check_consistent(std::string_view archive);

} // namespace testing::zen
