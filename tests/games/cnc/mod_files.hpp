#pragma once

#include "support/support.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace testing {

/// A folder of INI files, given as for `TempFolder::write_files`.
class ModFolder : public TempFolder {
public:
    explicit ModFolder(std::string_view files) { write_files(files); }

    /// The errors and warnings of the named files, or of the folder, as `file:line check`.
    [[nodiscard]] std::vector<std::string> problems(std::vector<std::string> arguments = {}) const;

    /// `value@file:line` of a field as `dump --id` gives it; `value@default`, or `unset`.
    [[nodiscard]] std::string effective(std::string_view file, std::string_view id,
                                        std::string_view field) const;
};

} // namespace testing
